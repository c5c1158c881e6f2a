#include "program/tracer/unwind.h"

#include "base/arch.h"
#include "base/note.h"
#include "program/tracer/memory.h"
#include "program/tracer/source_places.h"

#include <elfutils/libdwfl.h>
#include <elfutils/version.h>
#include <stdlib.h>

enum {
    /* This much of the top of a stack is searched for the place where the recursion began. */
    OUTERMOST_BYTES = 1024 * 1024,
    /* A frame that does not repeat is worth naming only if it is larger than this. */
    SMALL_FRAME_BYTES = 2048,
};

/* ---- The modules of a process: its executable and its libraries */

/* A callback for libdw that never finds a separate file of debug information. */
static int find_no_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                              const char *file, const char *link, GElf_Word crc, char **path) {
    (void)module;
    (void)data;
    (void)name;
    (void)base;
    (void)file;
    (void)link;
    (void)crc;
    (void)path;
    return -1;
}

/* Returns NULL if they cannot be read. The caller frees them with dwfl_end. */
static Dwfl *modules_of(pid_t thread, bool with_debug_files) {
    static const Dwfl_Callbacks with_them = {.find_elf = dwfl_linux_proc_find_elf,
                                             .find_debuginfo = dwfl_standard_find_debuginfo};
    static const Dwfl_Callbacks without_them = {.find_elf = dwfl_linux_proc_find_elf,
                                                .find_debuginfo = find_no_debug_file};
    /* Otherwise libdw would tell a server which programs are being measured. */
    unsetenv("DEBUGINFOD_URLS");
    Dwfl *modules = dwfl_begin(with_debug_files ? &with_them : &without_them);
    if (!modules)
        return NULL;
    if (dwfl_linux_proc_report(modules, thread) != 0 || dwfl_report_end(modules, NULL, NULL) != 0) {
        dwfl_end(modules);
        return NULL;
    }
    return modules;
}

/* ---- Walking the frames, from the innermost outwards */

struct walk {
    struct backtrace *backtrace;
    Dwarf_Word previous_stack_pointer; /* in the frame that was added last */
};

static Dwarf_Word stack_pointer_in(Dwfl_Frame *frame) {
    Dwarf_Word value = 0;
#if _ELFUTILS_PREREQ(0, 188)
    dwfl_frame_reg(frame, DWARF_STACK_POINTER, &value);
#else
    (void)frame; /* An older libdw does not give a frame's registers, so frames get no sizes. */
#endif
    return value;
}

/* Returns the index of the call site with this address, or `site_count` if there is none. */
static size_t find_site(const struct backtrace *backtrace, uint64_t address) {
    for (size_t site = 0; site < backtrace->site_count; site++)
        if (backtrace->sites[site].address == address)
            return site;
    return backtrace->site_count;
}

/* libdw calls this for each frame. */
static int add_frame(Dwfl_Frame *frame, void *context) {
    struct walk *walk = context;
    struct backtrace *backtrace = walk->backtrace;
    Dwarf_Addr address;
    if (!dwfl_frame_pc(frame, &address, NULL))
        return DWARF_CB_ABORT;
    address = CODE_ADDRESS_IN(address);

    /* The previous frame ends where this one begins, so only now is its size known. */
    Dwarf_Word stack_pointer = stack_pointer_in(frame);
    if (backtrace->frame_count > 0 && stack_pointer > walk->previous_stack_pointer)
        backtrace->frames[backtrace->frame_count - 1].bytes =
            stack_pointer - walk->previous_stack_pointer;
    walk->previous_stack_pointer = stack_pointer;

    size_t site = find_site(backtrace, address);
    if (site == MOST_CALL_SITES || backtrace->frame_count == MOST_FRAMES)
        return DWARF_CB_ABORT;
    if (site == backtrace->site_count) {
        backtrace->sites[site].address = address;
        backtrace->site_count++;
    }
    backtrace->frames[backtrace->frame_count].site = site;
    backtrace->frame_count++;
    return DWARF_CB_OK;
}

/* ---- Describing the call sites */

static size_t index_of_largest_frame(const struct backtrace *backtrace) {
    size_t largest = 0;
    for (size_t i = 1; i < backtrace->frame_count; i++)
        if (backtrace->frames[i].bytes > backtrace->frames[largest].bytes)
            largest = i;
    return largest;
}

/* Only a site that repeats, or that of the largest frame, can explain an overflow. Any other may be
 * in a library that merely happened to be running, whose debug information can take longer to read
 * than all the rest of the run. */
static bool is_worth_naming(const struct backtrace *backtrace, size_t site) {
    size_t uses = 0;
    for (size_t i = 0; i < backtrace->frame_count; i++)
        if (backtrace->frames[i].site == site)
            uses++;
    if (uses > 1)
        return true;
    size_t largest = index_of_largest_frame(backtrace);
    return backtrace->frames[largest].site == site &&
           backtrace->frames[largest].bytes > SMALL_FRAME_BYTES;
}

static void describe_sites(Dwfl *modules, struct backtrace *backtrace, bool with_names) {
    for (size_t site = 0; site < backtrace->site_count; site++) {
        bool is_fault = site == 0; /* the innermost frame's site was added first */
        bool needs_names = with_names && is_worth_naming(backtrace, site);
        describe_site(modules, backtrace, &backtrace->sites[site], is_fault, needs_names);
    }
}

/* If the word is the address of a call site that has no slot yet, the site gets this slot. */
static void note_slot(struct backtrace *backtrace, uintptr_t slot, uint64_t word) {
    if (word == 0)
        return;
    size_t site = find_site(backtrace, word);
    if (site < backtrace->site_count && !backtrace->sites[site].outermost_slot)
        backtrace->sites[site].outermost_slot = slot;
}

/* Finds the highest slot on the stack that holds each call site's address. That shows which
 * function of a cycle the recursion began with, and it is far quicker than unwinding what may be a
 * million frames. */
static void find_outermost_slots(pid_t thread, uintptr_t origin, struct backtrace *backtrace) {
    /* The stack is read from the top down, in aligned pieces that never cross a page. */
    uint64_t words[512];
    const size_t piece_bytes = sizeof words;
    uintptr_t top_piece = origin - origin % piece_bytes;
    for (size_t depth = 0; depth < OUTERMOST_BYTES; depth += piece_bytes) {
        uintptr_t piece = top_piece - depth;
        if (!read_all_memory(thread, piece, words, piece_bytes))
            return;
        for (size_t remaining = COUNT_OF(words); remaining > 0; remaining--) {
            size_t i = remaining - 1;
            note_slot(backtrace, piece + i * sizeof *words, CODE_ADDRESS_IN(words[i]));
        }
    }
}

void unwind(pid_t thread, uintptr_t origin, bool with_names, struct backtrace *backtrace) {
    Dwfl *modules = modules_of(thread, with_names);
    if (!modules)
        return;
    const bool is_already_stopped = true;
    struct walk walk = {.backtrace = backtrace};
    if (dwfl_linux_proc_attach(modules, thread, is_already_stopped) == 0)
        dwfl_getthread_frames(modules, thread, add_frame, &walk);
    describe_sites(modules, backtrace, with_names);
    dwfl_end(modules);
    if (with_names)
        find_outermost_slots(thread, origin, backtrace);
}

/* ---- The size of one function's frame */

/* An unwind table gives a rule for the canonical frame address, which is where the frame ends. If
 * the rule is "the stack pointer plus a constant", that constant is the frame's size. */
static size_t frame_bytes_in(Dwarf_Frame *frame) {
    Dwarf_Op *rule;
    size_t operation_count;
    if (dwarf_frame_cfa(frame, &rule, &operation_count) != 0 || operation_count != 1)
        return UNKNOWN_FRAME_BYTES;
    Dwarf_Word base_register = rule->number;
    Dwarf_Word constant = rule->number2;
    return base_register == DWARF_STACK_POINTER ? constant : UNKNOWN_FRAME_BYTES;
}

size_t frame_bytes_at(pid_t thread, uintptr_t address) {
    Dwfl *modules = modules_of(thread, false);
    if (!modules)
        return UNKNOWN_FRAME_BYTES;
    Dwarf_Addr bias = 0; /* how far the module was moved when it was loaded */
    Dwarf_CFI *table = dwfl_module_eh_cfi(dwfl_addrmodule(modules, address), &bias);
    Dwarf_Frame *frame = NULL;
    size_t bytes = UNKNOWN_FRAME_BYTES;
    if (table && dwarf_cfi_addrframe(table, address - bias, &frame) == 0)
        bytes = frame_bytes_in(frame);
    free(frame);
    dwfl_end(modules);
    return bytes;
}
