#include "program/tracer/source_places.h"

#include "base/memory.h"

#include <dwarf.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static text_index keep(struct backtrace *backtrace, const char *text) {
    return text ? backtrace_text(backtrace, text, strlen(text)) : 0;
}

/* Removes each ./, doubled / and NAME/.., in place. */
static char *normalised(char *path) {
    char *root = path + (*path == '/'), *end = root, *rest;
    for (char *name = strtok_r(root, "/", &rest); name; name = strtok_r(NULL, "/", &rest)) {
        char *last = (char *)memrchr(root, '/', (size_t)(end - root)) ?: root;
        bool is_up = strcmp(name, "..") == 0;
        if (is_up && end > root && !(end - last <= 3 && end[-1] == '.' && end[-2] == '.')) {
            end = last;
        } else if (strcmp(name, ".") != 0) {
            size_t length = strlen(name);
            if (end > root)
                *end++ = '/';
            end = (char *)memmove(end, name, length) + length;
        }
    }
    *end = '\0';
    return path;
}

static const char *below(const char *path, const char *folder) {
    size_t length = folder ? strlen(folder) : 0;
    return length && strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1
                                                                               : NULL;
}

/* From the working folder if it is there, else from the compiler's if it is there. */
static text_index keep_path(struct backtrace *backtrace, Dwarf_Die *unit, const char *file) {
    if (!file)
        return 0;
    const char *folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &(Dwarf_Attribute){0}));
    bool starts_there = *file != '/' && folder && *folder == '/';
    char *path =
        normalised(formatted("%s%s%s", starts_there ? folder : "", starts_there ? "/" : "", file));
    char here[PATH_MAX];
    text_index kept = keep(backtrace, below(path, getcwd(here, sizeof here)) ?: below(path, starts_there || *file == '/' ? folder : NULL) ?: path);
    free(path);
    return kept;
}

/* Older libdw finds a unit only through .debug_aranges, which clang leaves out. */
static Dwarf_Die *unit_at(Dwfl_Module *module, Dwarf_Addr address, Dwarf_Addr *bias) {
    Dwarf_Die *unit = dwfl_module_addrdie(module, address, bias);
    if (unit && dwarf_haspc(unit, address - *bias) > 0)
        return unit;
    for (unit = NULL; (unit = dwfl_module_nextcu(module, unit, bias));)
        if (dwarf_haspc(unit, address - *bias) > 0)
            return unit;
    return NULL;
}

static Dwarf_Word number_in(Dwarf_Die *die, unsigned name) {
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(die, name, &(Dwarf_Attribute){0}), &number);
    return number;
}

/* Adds a place for each function that was inlined here, outermost first. The line at which one was
 * called belongs to the function before it. */
static void add_inlined(struct backtrace *backtrace, struct call_site *site, Dwarf_Die *unit,
                        Dwarf_Die *parent, Dwarf_Addr address) {
    Dwarf_Die die;
    Dwarf_Files *files = NULL;
    for (int end = dwarf_child(parent, &die); !end; end = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        bool holds_it = dwarf_haspc(&die, address) > 0;
        if (holds_it && tag == DW_TAG_inlined_subroutine &&
            dwarf_getsrcfiles(unit, &files, NULL) == 0) {
            struct source_place *caller = &site->places[site->inlined_count];
            caller->file =
                keep_path(backtrace, unit,
                          dwarf_filesrc(files, number_in(&die, DW_AT_call_file), NULL, NULL));
            caller->line = (int)number_in(&die, DW_AT_call_line);
            site->inlined_count += site->inlined_count < MOST_INLINED;
            const char *name = dwarf_formstring(
                dwarf_attr_integrate(&die, DW_AT_linkage_name, &(Dwarf_Attribute){0}));
            site->places[site->inlined_count].function =
                keep(backtrace, name ?: dwarf_diename(&die));
        }
        if (holds_it || tag == DW_TAG_namespace)
            add_inlined(backtrace, site, unit, &die, address);
    }
}

void describe_site(Dwfl *modules, struct backtrace *backtrace, struct call_site *site,
                   bool is_fault, bool with_names) {
    /* A return address is just past its call, and may be on the next line. */
    Dwarf_Addr call = site->address - !is_fault, module_start = 0, bias = 0;
    Dwfl_Module *module = dwfl_addrmodule(modules, call);
    if (!module)
        return;
    site->module =
        keep(backtrace, basename(dwfl_module_info(module, 0, &module_start, 0, 0, 0, 0, 0)));
    site->module_offset = site->address - module_start;
    if (!with_names)
        return;

    GElf_Sym symbol;
    GElf_Off offset;
    const char *name = dwfl_module_addrinfo(module, call, &offset, &symbol, NULL, NULL, NULL);
    /* In a stripped file, the nearest symbol may be some other function's. */
    if (name && offset < symbol.st_size)
        site->places[0].function = keep(backtrace, name);
    Dwarf_Die *unit = unit_at(module, call, &bias);
    Dwarf_Line *line = unit ? dwarf_getsrc_die(unit, call - bias) : NULL;
    if (!line)
        return;
    add_inlined(backtrace, site, unit, unit, call - bias);
    struct source_place *innermost = &site->places[site->inlined_count];
    innermost->file = keep_path(backtrace, unit, dwarf_linesrc(line, NULL, NULL));
    dwarf_lineno(line, &innermost->line);
}
