#include "program/tracer/source_places.h"

#include "base/memory.h"
#include "base/names.h"

#include <dwarf.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Copies a text into the backtrace. NULL becomes the empty text. */
static text_index store_text(struct backtrace *backtrace, const char *text) {
    if (!text)
        return 0;
    return backtrace_text(backtrace, text, strlen(text));
}

/* ---- The paths of source files */

static bool is_absolute(const char *path) {
    return path[0] == '/';
}

/* Splits a path at its slashes, in place, and leaves out each "." and each "NAME/..". The caller
 * frees the list, whose names point into the path. */
static struct names split_path(char *path) {
    struct names parts = {0};
    char *rest;
    for (char *part = strtok_r(path, "/", &rest); part; part = strtok_r(NULL, "/", &rest)) {
        bool follows_a_name = parts.count > 0 && !same_text(parts.items[parts.count - 1], "..");
        if (same_text(part, "..") && follows_a_name)
            parts.count--;
        else if (!same_text(part, "."))
            APPEND(parts, part);
    }
    return parts;
}

/* Returns the path without any ".", doubled slash or "NAME/..". The caller frees it. This does not
 * use realpath, because the sources need not exist on this machine. */
static char *normalised_path(const char *path) {
    char *copy = formatted("%s", path);
    struct names parts = split_path(copy);
    char *result = resize(NULL, strlen(path) + 1, 1);
    char *end = stpcpy(result, is_absolute(path) ? "/" : "");
    for (size_t i = 0; i < parts.count; i++) {
        if (i > 0)
            end = stpcpy(end, "/");
        end = stpcpy(end, parts.items[i]);
    }
    names_free(&parts);
    free(copy);
    return result;
}

/* Returns the rest of the path after the folder, or NULL if it is not in that folder. The folder
 * may be NULL. */
static const char *path_within(const char *path, const char *folder) {
    if (!folder || folder[0] == '\0')
        return NULL;
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0 || path[length] != '/')
        return NULL;
    return path + length + 1;
}

/* Makes the path relative to the working folder if it lies in that, or else to the folder in which
 * the compiler ran. The result points into the path. */
static const char *shortened_path(const char *path, const char *compiler_folder) {
    if (!is_absolute(path))
        return path;
    char buffer[PATH_MAX];
    const char *working_folder = getcwd(buffer, sizeof buffer);
    const char *relative = path_within(path, working_folder);
    if (!relative)
        relative = path_within(path, compiler_folder);
    return relative ? relative : path;
}

/* Copies into the backtrace the path of a file that a compilation unit names. It may be NULL. */
static text_index store_path(struct backtrace *backtrace, Dwarf_Die *unit, const char *file) {
    if (!file)
        return 0;
    Dwarf_Attribute attribute;
    const char *compiler_folder = dwarf_formstring(dwarf_attr(unit, DW_AT_comp_dir, &attribute));
    char *full_path;
    if (!is_absolute(file) && compiler_folder && is_absolute(compiler_folder))
        full_path = formatted("%s/%s", compiler_folder, file);
    else
        full_path = formatted("%s", file);
    char *path = normalised_path(full_path);
    text_index stored = store_text(backtrace, shortened_path(path, compiler_folder));
    free(path);
    free(full_path);
    return stored;
}

/* ---- Debug information, which is a tree of entries (Dwarf_Die) for each compilation unit */

static bool entry_covers(Dwarf_Die *entry, Dwarf_Addr address) {
    return dwarf_haspc(entry, address) > 0;
}

/* Returns the compilation unit that covers an address, or NULL. `bias` gets what must be subtracted
 * from an address in the process to give the address in the debug information. */
static Dwarf_Die *unit_at(Dwfl_Module *module, Dwarf_Addr address, Dwarf_Addr *bias) {
    Dwarf_Die *unit = dwfl_module_addrdie(module, address, bias);
    if (unit && entry_covers(unit, address - *bias))
        return unit;
    /* Before 0.191, libdw finds a unit only through .debug_aranges, which clang leaves out. */
    unit = dwfl_module_nextcu(module, NULL, bias);
    while (unit && !entry_covers(unit, address - *bias))
        unit = dwfl_module_nextcu(module, unit, bias);
    return unit;
}

/* Returns 0 if the entry has no such attribute. */
static Dwarf_Word number_attribute(Dwarf_Die *entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
    return number;
}

/* The mangled name is preferred, because it includes the function's class and namespace. */
static const char *name_of_function(Dwarf_Die *entry) {
    Dwarf_Attribute attribute;
    const char *mangled =
        dwarf_formstring(dwarf_attr_integrate(entry, DW_AT_linkage_name, &attribute));
    return mangled ? mangled : dwarf_diename(entry);
}

/* Adds a place for an inlined function. Its entry also tells where it was called from, and that is
 * the file and line of the place before it. */
static void add_inlined_call(struct backtrace *backtrace, struct call_site *site, Dwarf_Die *unit,
                             Dwarf_Die *call) {
    Dwarf_Files *files = NULL;
    if (dwarf_getsrcfiles(unit, &files, NULL) != 0)
        return;
    const char *file = dwarf_filesrc(files, number_attribute(call, DW_AT_call_file), NULL, NULL);
    struct source_place *caller = &site->places[site->inlined_count];
    caller->file = store_path(backtrace, unit, file);
    caller->line = (int)number_attribute(call, DW_AT_call_line);

    /* Once the site is full, each function replaces the last, so that the innermost is kept. */
    if (site->inlined_count < MOST_INLINED)
        site->inlined_count++;
    site->places[site->inlined_count].function = store_text(backtrace, name_of_function(call));
}

/* Searches the entries below `parent` for the functions that were inlined at an address, and adds
 * them outermost first. */
static void add_inlined_calls(struct backtrace *backtrace, struct call_site *site, Dwarf_Die *unit,
                              Dwarf_Die *parent, Dwarf_Addr address) {
    Dwarf_Die child;
    bool has_child = dwarf_child(parent, &child) == 0;
    while (has_child) {
        int tag = dwarf_tag(&child);
        bool covers_address = entry_covers(&child, address);
        if (covers_address && tag == DW_TAG_inlined_subroutine)
            add_inlined_call(backtrace, site, unit, &child);
        /* A namespace has no addresses of its own, but the functions in it have. */
        if (covers_address || tag == DW_TAG_namespace)
            add_inlined_calls(backtrace, site, unit, &child, address);
        has_child = dwarf_siblingof(&child, &child) == 0;
    }
}

/* ---- One call site */

static void add_module(struct backtrace *backtrace, struct call_site *site, Dwfl_Module *module) {
    Dwarf_Addr start = 0;
    const char *path = dwfl_module_info(module, NULL, &start, NULL, NULL, NULL, NULL, NULL);
    site->module = store_text(backtrace, basename(path));
    site->module_offset = site->address - start;
}

/* Names the function that owns the frame, from the module's symbols. */
static void add_function(struct backtrace *backtrace, struct call_site *site, Dwfl_Module *module,
                         Dwarf_Addr address) {
    GElf_Sym symbol;
    GElf_Off offset;
    const char *name = dwfl_module_addrinfo(module, address, &offset, &symbol, NULL, NULL, NULL);
    /* In a stripped file, the nearest symbol may be that of some other function. */
    if (name && offset < symbol.st_size)
        site->places[0].function = store_text(backtrace, name);
}

/* Adds files, lines and inlined functions, if the module has debug information. */
static void add_source_lines(struct backtrace *backtrace, struct call_site *site,
                             Dwfl_Module *module, Dwarf_Addr address) {
    Dwarf_Addr bias = 0;
    Dwarf_Die *unit = unit_at(module, address, &bias);
    if (!unit)
        return;
    Dwarf_Line *line = dwarf_getsrc_die(unit, address - bias);
    if (!line)
        return;
    add_inlined_calls(backtrace, site, unit, unit, address - bias);
    struct source_place *innermost = &site->places[site->inlined_count];
    innermost->file = store_path(backtrace, unit, dwarf_linesrc(line, NULL, NULL));
    dwarf_lineno(line, &innermost->line);
}

void describe_site(Dwfl *modules, struct backtrace *backtrace, struct call_site *site,
                   bool is_fault, bool with_names) {
    /* A return address is just past its call, and may belong to the next line. The byte before it
     * is part of the call. */
    Dwarf_Addr address = is_fault ? site->address : site->address - 1;
    Dwfl_Module *module = dwfl_addrmodule(modules, address);
    if (!module)
        return;
    add_module(backtrace, site, module);
    if (!with_names)
        return;
    add_function(backtrace, site, module, address);
    add_source_lines(backtrace, site, module, address);
}
