#include "program/count/modules.h"

#include "base/arch.h"
#include "base/memory.h"
#include "program/demangle.h"
#include "program/tracer/source_places.h"

#include <gelf.h>
#include <stdlib.h>
#include <string.h>

struct module {
    const char *path; /* borrowed from a symbol */
    Dwfl *session;
    Dwfl_Module *file; /* NULL if the file cannot be read */
};

/* ---- Opening */

static struct module open_module(const char *path) {
    /* Unlike libdw's standard search for separate debug information, this one asks no server. */
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_build_id_find_debuginfo};
    struct module module = {.path = path, .session = dwfl_begin(&callbacks)};
    /* With these two arguments, the module's addresses are those in its file. */
    const GElf_Addr load_bias = 0;
    const bool adds_segment_address = true;
    module.file = dwfl_report_elf(module.session, path, path, -1, load_bias, adds_segment_address);
    dwfl_report_end(module.session, NULL, NULL);
    return module;
}

static struct module module_at(struct modules *modules, const char *path) {
    for (size_t i = 0; i < modules->count; i++)
        if (same_text(modules->items[i].path, path))
            return modules->items[i];
    APPEND(*modules, open_module(path));
    return modules->items[modules->count - 1];
}

void modules_free(struct modules *modules) {
    for (size_t i = 0; i < modules->count; i++)
        dwfl_end(modules->items[i].session);
    free(modules->items);
    *modules = (struct modules){0};
}

/* ---- Jumps */

/* Returns the JUMP_START_BYTES bytes at an address, or NULL. They belong to the module. */
static const unsigned char *code_at(struct module module, unsigned long address) {
    GElf_Addr bias = 0;
    Elf *elf = dwfl_module_getelf(module.file, &bias);
    size_t file_bytes = 0;
    const unsigned char *file = (const unsigned char *)elf_rawfile(elf, &file_bytes);
    GElf_Phdr segment;
    for (int i = 0; file && gelf_getphdr(elf, i, &segment); i++) {
        bool holds_address =
            address >= segment.p_vaddr && address - segment.p_vaddr < segment.p_filesz;
        size_t position = segment.p_offset + (address - segment.p_vaddr);
        if (segment.p_type == PT_LOAD && holds_address && position + JUMP_START_BYTES <= file_bytes)
            return file + position;
    }
    return NULL;
}

static unsigned long address_in_name(const struct symbol *stripped) {
    enum { HEXADECIMAL = 16 };
    return strtoul(stripped->name, NULL, HEXADECIMAL);
}

static bool is_jump(struct modules *modules, const struct call *call) {
    /* Code with no module cannot be read. A PLT stub is known by how soon it leaves. */
    enum { PLT_STUB_BYTES = 16 };
    if (!has_module(call->caller))
        return call->site - address_in_name(call->caller) < PLT_STUB_BYTES;
    const unsigned char *code = code_at(module_at(modules, call->caller->module), call->site);
    return code && arch_starts_with_jump(code);
}

void mark_jumps(struct modules *modules, struct profile profile) {
    for (size_t i = 0; i < profile.count; i++)
        profile.items[i].is_jump = is_jump(modules, &profile.items[i]);
}

/* ---- Names and lines */

const char *readable_name(const struct symbol *symbol) {
    if (!is_stripped(symbol))
        return demangled_symbol(symbol->name);
    if (!has_module(symbol))
        return permanent_text("%#lx", address_in_name(symbol));
    return permanent_text("%s+%#lx", basename(symbol->module), address_in_name(symbol));
}

struct frame frame_of_site(struct modules *modules, const struct symbol *caller,
                           unsigned long address) {
    struct frame frame = {
        .function = readable_name(caller), .line = NONE, .bytes = NONE, .offset = NONE};
    if (!has_module(caller))
        return frame;
    frame.module = permanent_text("%s", basename(caller->module));
    frame.offset = address;

    /* describe_site keeps its texts in a backtrace, which is too large for the stack. */
    struct backtrace *texts = resize(NULL, 1, sizeof *texts);
    memset(texts, 0, sizeof *texts);
    struct call_site site = {.address = address};
    const bool is_the_instruction_itself = true;
    const bool with_names = true;
    describe_site(module_at(modules, caller->module).session, texts, &site,
                  is_the_instruction_itself, with_names);
    /* Of the functions that were inlined there, the innermost has the line that makes the call. */
    struct source_place place = site.places[site.inlined_count];
    if (place.file && place.line > 0) {
        frame.file = permanent_text("%s", texts->texts + place.file);
        frame.line = (unsigned long)place.line;
    }
    free(texts);
    return frame;
}
