#include "program/count/modules.h"

#include "base/arch.h"
#include "base/memory.h"
#include "program/demangle.h"
#include "program/tracer/source_places.h"

#include <stdlib.h>
#include <string.h>

struct module {
    const char *path; /* borrowed from a symbol */
    Dwfl *session;
    Dwfl_Module *file; /* NULL if the file cannot be read */
    struct machine_code code;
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
    module.code = machine_code_of(module.file);
    return module;
}

/* The result is valid until another module is opened. */
static struct module *module_at(struct modules *modules, const char *path) {
    for (size_t i = 0; i < modules->count; i++)
        if (same_text(modules->items[i].path, path))
            return &modules->items[i];
    APPEND(*modules, open_module(path));
    return &modules->items[modules->count - 1];
}

void modules_free(struct modules *modules) {
    for (size_t i = 0; i < modules->count; i++) {
        machine_code_free(&modules->items[i].code);
        dwfl_end(modules->items[i].session);
    }
    free(modules->items);
    *modules = (struct modules){0};
}

/* ---- Jumps and calls */

static unsigned long address_in_name(const struct symbol *stripped) {
    enum { HEXADECIMAL = 16 };
    return strtoul(stripped->name, NULL, HEXADECIMAL);
}

static bool is_jump(struct modules *modules, const struct call *call) {
    /* Code with no module cannot be read. A PLT stub is known by how soon it leaves. */
    enum { PLT_STUB_BYTES = 16 };
    if (!has_module(call->caller))
        return call->site - address_in_name(call->caller) < PLT_STUB_BYTES;
    const struct module *module = module_at(modules, call->caller->module);
    const unsigned char *code = code_at(&module->code, call->site, JUMP_START_BYTES);
    return code && arch_starts_with_jump(code);
}

void mark_jumps(struct modules *modules, struct profile profile) {
    for (size_t i = 0; i < profile.count; i++)
        profile.items[i].is_jump = is_jump(modules, &profile.items[i]);
}

void note_functions(struct modules *modules, struct profile profile) {
    for (size_t i = 0; i < profile.count; i++) {
        const struct call *call = &profile.items[i];
        if (has_module(call->callee))
            note_function_in(&module_at(modules, call->callee->module)->code, call->entry);
    }
}

struct direct_calls direct_calls_at(struct modules *modules, const char *path,
                                    unsigned long entry) {
    return direct_calls_in(&module_at(modules, path)->code, entry);
}

/* ---- Names and lines */

const struct symbol *symbol_at(struct modules *modules, struct symbols *symbols, const char *path,
                               unsigned long entry) {
    GElf_Sym symbol;
    GElf_Off offset = 0;
    const char *name = dwfl_module_addrinfo(module_at(modules, path)->file, entry, &offset, &symbol,
                                            NULL, NULL, NULL);
    /* In a stripped file, the nearest symbol may be that of some other function. */
    if (!name || offset != 0)
        name = permanent_text("0x%016lx", entry);
    return symbol_named(symbols, path, name);
}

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
    struct backtrace *texts = zeroed_array(1, sizeof *texts);
    struct call_site site = {.address = address};
    const bool is_the_instruction_itself = true;
    const bool with_names = true;
    describe_site(module_at(modules, caller->module)->session, texts, &site,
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
