/* Names the sections of an executable or a library. */
#ifndef RECBENCH_PROGRAM_ELF_SECTIONS_H
#define RECBENCH_PROGRAM_ELF_SECTIONS_H

#include <gelf.h>

/* Returns NULL if the name cannot be read. It belongs to `elf`. */
static inline const char *name_of_section(Elf *elf, Elf_Scn *section) {
    size_t table_of_names;
    GElf_Shdr header;
    if (elf_getshdrstrndx(elf, &table_of_names) != 0 || !gelf_getshdr(section, &header))
        return NULL;
    return elf_strptr(elf, table_of_names, header.sh_name);
}

#endif
