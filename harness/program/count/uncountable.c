#include "program/count/uncountable.h"

#include "base/names.h"
#include "base/note.h"

#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

const char MANAGED_RUNTIME[] = "run by a managed runtime";
static const char SANITIZED_BUILD[] = "a sanitized build";

/* The file names of interpreters. Each may be followed by a version, as in python3.11. */
static const char *const interpreters[] = {
    "python", "pypy", "ruby",   "node", "nodejs", "deno", "bun",   "java",     "dotnet",
    "mono",   "lua",  "luajit", "perl", "php",    "R",    "tclsh", "ocamlrun", "beam.smp",
};

/* What a runtime or a sanitizer leaves in each executable that it is linked into: the name of a
 * section or of a symbol. UBSan is not among them, since its builds do run under Callgrind. */
static const struct mark {
    const char *name, *meaning;
} marks[] = {
    {".go.buildinfo", MANAGED_RUNTIME}, {"caml_startup", MANAGED_RUNTIME},
    {"caml_main", MANAGED_RUNTIME},     {"hs_main", MANAGED_RUNTIME},
    {"__asan_init", SANITIZED_BUILD},   {"__hwasan_init", SANITIZED_BUILD},
    {"__lsan_init", SANITIZED_BUILD},   {"__msan_init", SANITIZED_BUILD},
    {"__tsan_init", SANITIZED_BUILD},
};

static bool is_interpreter(const char *file_name) {
    for (size_t i = 0; i < COUNT_OF(interpreters); i++) {
        size_t length = strlen(interpreters[i]);
        if (strncmp(file_name, interpreters[i], length) != 0)
            continue;
        const char *version = file_name + length;
        if (version[strspn(version, "0123456789.-")] == '\0')
            return true;
    }
    return false;
}

/* The name may be NULL. */
static const char *meaning_of_name(const char *name) {
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (same_text(name, marks[i].name))
            return marks[i].meaning;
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
    size_t table_of_names;
    if (!gelf_getshdr(section, &header) || elf_getshdrstrndx(elf, &table_of_names) != 0)
        return NULL;
    if (header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM)
        return meaning_of_symbols(elf, section, header.sh_link);
    return meaning_of_name(elf_strptr(elf, table_of_names, header.sh_name));
}

const char *why_uncountable(const char *executable_path) {
    if (is_interpreter(basename(executable_path)))
        return MANAGED_RUNTIME;
    int file = open(executable_path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    elf_version(EV_CURRENT);
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    const char *meaning = NULL;
    for (Elf_Scn *section = elf_nextscn(elf, NULL); section && !meaning;
         section = elf_nextscn(elf, section))
        meaning = meaning_of_section(elf, section);
    elf_end(elf);
    close(file);
    return meaning;
}
