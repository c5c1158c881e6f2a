#include "program/tracer/unwind.h"

#include "base/arch.h"
#include "program/tracer/memory.h"
#include "program/tracer/source_places.h"

#include <elfutils/libdwfl.h>
#include <elfutils/version.h>
#include <stdlib.h>

/* How far down from a stack's start to look for where the recursion begins. */
enum { OUTER_BYTES = 1 << 20 };
enum { SMALL_FRAME_BYTES = 2048 };

struct walk {
    Dwfl *modules;
    struct backtrace *backtrace;
    Dwarf_Word inner_stack_pointer;
};

static Dwarf_Word stack_pointer_in(Dwfl_Frame *frame) {
    Dwarf_Word value = 0;
#if _ELFUTILS_PREREQ(0, 188)
    dwfl_frame_reg(frame, DWARF_STACK_POINTER, &value);
#else
    (void)frame; /* an older libdw does not tell, so frames have no sizes */
#endif
    return value;
}

static int add_frame(Dwfl_Frame *frame, void *context) {
    struct walk *walk = context;
    struct backtrace *backtrace = walk->backtrace;
    Dwarf_Addr address;
    if (!dwfl_frame_pc(frame, &address, NULL))
        return DWARF_CB_ABORT;
    /* A frame reaches up to where its caller's begins. */
    Dwarf_Word stack_pointer = stack_pointer_in(frame);
    if (backtrace->frame_count && stack_pointer > walk->inner_stack_pointer)
        backtrace->frames[backtrace->frame_count - 1].bytes =
            stack_pointer - walk->inner_stack_pointer;
    walk->inner_stack_pointer = stack_pointer;

    size_t site = 0;
    while (site < backtrace->site_count && backtrace->sites[site].address != address)
        site++;
    if (site == MOST_CALL_SITES || backtrace->frame_count == MOST_FRAMES)
        return DWARF_CB_ABORT;
    if (site == backtrace->site_count)
        backtrace->sites[backtrace->site_count++].address = address;
    backtrace->frames[backtrace->frame_count++].site = site;
    return DWARF_CB_OK;
}

/* Only those that repeat, and the largest frame's. The debug information of a library that merely
 * happened to be running can take longer to read than all the rest of the run. */
static void describe_sites(Dwfl *modules, struct backtrace *backtrace, bool with_names) {
    size_t uses[MOST_CALL_SITES] = {0}, largest = 0;
    for (size_t i = 0; i < backtrace->frame_count; i++) {
        uses[backtrace->frames[i].site]++;
        largest = backtrace->frames[i].bytes > backtrace->frames[largest].bytes ? i : largest;
    }
    uses[backtrace->frames[largest].site] += backtrace->frames[largest].bytes > SMALL_FRAME_BYTES;
    for (size_t site = 0; site < backtrace->site_count; site++)
        describe_site(modules, backtrace, &backtrace->sites[site], site == 0,
                      with_names && uses[site] > 1);
}

/* Far quicker than unwinding a million frames to see which function the recursion began with. */
static void find_outermost_slots(pid_t thread, uintptr_t origin, struct backtrace *backtrace) {
    uint64_t words[512];
    uintptr_t end = origin - origin % sizeof words + sizeof words;
    for (uintptr_t at = end - sizeof words;
         end - at <= OUTER_BYTES && read_memory(thread, at, words, sizeof words) == sizeof words;
         at -= sizeof words)
        for (size_t i = sizeof words / sizeof *words; i-- > 0;)
            for (size_t s = 0; words[i] && s < backtrace->site_count; s++)
                if (words[i] == backtrace->sites[s].address && !backtrace->sites[s].outermost_slot)
                    backtrace->sites[s].outermost_slot = at + i * sizeof *words;
}

static int find_none(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                     const char *file, const char *link, GElf_Word crc, char **path) {
    (void)module, (void)data, (void)name, (void)base, (void)file, (void)link, (void)crc, (void)path;
    return -1;
}

/* NULL if they cannot be read. */
static Dwfl *modules_of(pid_t thread, bool with_debug_files) {
    static const Dwfl_Callbacks callbacks[] = {
        {.find_elf = dwfl_linux_proc_find_elf, .find_debuginfo = find_none},
        {.find_elf = dwfl_linux_proc_find_elf, .find_debuginfo = dwfl_standard_find_debuginfo}};
    /* Or libdw would tell a server which binaries are being measured. */
    unsetenv("DEBUGINFOD_URLS");
    Dwfl *modules = dwfl_begin(&callbacks[with_debug_files]);
    if (modules && dwfl_linux_proc_report(modules, thread) == 0 &&
        dwfl_report_end(modules, NULL, NULL) == 0)
        return modules;
    dwfl_end(modules);
    return NULL;
}

void unwind(pid_t thread, uintptr_t origin, bool with_names, struct backtrace *backtrace) {
    struct walk walk = {modules_of(thread, with_names), backtrace, 0};
    if (walk.modules && dwfl_linux_proc_attach(walk.modules, thread, true) == 0)
        dwfl_getthread_frames(walk.modules, thread, add_frame, &walk);
    describe_sites(walk.modules, backtrace, with_names);
    dwfl_end(walk.modules);
    if (with_names)
        find_outermost_slots(thread, origin, backtrace);
}

size_t frame_bytes_at(pid_t thread, uintptr_t address) {
    Dwfl *modules = modules_of(thread, false);
    Dwarf_Addr bias = 0;
    Dwarf_CFI *table = dwfl_module_eh_cfi(dwfl_addrmodule(modules, address), &bias);
    Dwarf_Frame *frame = NULL;
    Dwarf_Op *base;
    size_t count;
    bool is_known = table && dwarf_cfi_addrframe(table, address - bias, &frame) == 0 &&
                    dwarf_frame_cfa(frame, &base, &count) == 0 && count == 1 &&
                    base->number == DWARF_STACK_POINTER;
    size_t bytes = is_known ? base->number2 : SIZE_MAX;
    free(frame);
    dwfl_end(modules);
    return bytes;
}
