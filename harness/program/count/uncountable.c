#include "program/count/uncountable.h"

#include "base/names.h"
#include "base/note.h"
#include "program/elf_sections.h"
#include "program/runtimes.h"

#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

const char MANAGED_RUNTIME[] = "run by a managed runtime";
static const char SANITIZED_BUILD[] = "a sanitized build";

/* The symbols that sanitizers leave in an executable. UBSan is not among them, since its builds do
 * run under Callgrind. */
static const char *const sanitizer_symbols[] = {"__asan_init", "__hwasan_init", "__lsan_init",
                                                "__msan_init", "__tsan_init"};

/* Whether the file's name is the interpreter's, which may be NULL, and then any version. */
static bool names_interpreter(const char *file_name, const char *interpreter) {
    if (!interpreter || strncmp(file_name, interpreter, strlen(interpreter)) != 0)
        return false;
    const char *version = file_name + strlen(interpreter);
    return version[strspn(version, "0123456789.-")] == '\0';
}

static bool is_interpreter(const char *file_name) {
    for (size_t runtime = 0; runtime < runtime_count; runtime++)
        for (size_t i = 0; i < MOST_NAMES; i++)
            if (names_interpreter(file_name, runtimes[runtime].interpreters[i]))
                return true;
    return false;
}

/* Takes the name of a section or of a symbol, which may be NULL. */
static const char *meaning_of_name(const char *name) {
    if (!name)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(sanitizer_symbols); i++)
        if (same_text(name, sanitizer_symbols[i]))
            return SANITIZED_BUILD;
    for (size_t runtime = 0; runtime < runtime_count; runtime++)
        for (size_t i = 0; i < MOST_NAMES; i++)
            if (same_text(name, runtimes[runtime].linked_names[i]))
                return MANAGED_RUNTIME;
    return NULL;
}

static const char *meaning_of_symbols(Elf *elf, Elf_Scn *table, size_t table_of_names) {
    Elf_Data *data = elf_getdata(table, NULL);
    const char *meaning = NULL;
    GElf_Sym symbol;
    for (int i = 0; !meaning && gelf_getsym(data, i, &symbol); i++) {
        /* Ordinary code refers weakly to a sanitizer, to find out whether it is there. */
        bool is_optional = GELF_ST_BIND(symbol.st_info) == STB_WEAK && symbol.st_shndx == SHN_UNDEF;
        if (!is_optional)
            meaning = meaning_of_name(elf_strptr(elf, table_of_names, symbol.st_name));
    }
    return meaning;
}

static const char *meaning_of_section(Elf *elf, Elf_Scn *section) {
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header))
        return NULL;
    if (header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM)
        return meaning_of_symbols(elf, section, header.sh_link);
    return meaning_of_name(name_of_section(elf, section));
}

struct countability countability_of(const char *executable_path) {
    struct countability found = {0};
    if (is_interpreter(basename(executable_path)))
        found.why_uncountable = MANAGED_RUNTIME;
    int file = open(executable_path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return found;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    Elf_Scn *section = elf_nextscn(elf, NULL);
    found.lacks_section_headers = elf_kind(elf) == ELF_K_ELF && !section;
    while (section && !found.why_uncountable) {
        found.why_uncountable = meaning_of_section(elf, section);
        section = elf_nextscn(elf, section);
    }
    elf_end(elf);
    close(file);
    return found;
}
