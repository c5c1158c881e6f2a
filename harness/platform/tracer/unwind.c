#include "platform/tracer/unwind.h"

#include "platform/arch.h"
#include "platform/tracer/stacks.h"

#include <elfutils/libdwfl.h>
#include <elfutils/version.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *demangle(const char *name, char *buffer, size_t *length,
               int *status) __asm__("__cxa_demangle");

/* How far down from a stack's start to look for where the recursion begins. */
enum { OUTER_BYTES = 1 << 20 };

struct walk {
    Dwfl *modules;
    struct backtrace *backtrace;
    Dwarf_Word inner_stack_pointer;
};

static void name_function(struct call_site *site, const char *symbol) {
    /* Without the compiler's .isra.0 or the linker's @GLIBC. */
    char *plain = strndup(symbol, strcspn(symbol + 1, ".@") + 1);
    char *readable = plain && strncmp(plain, "_Z", 2) == 0 ? demangle(plain, 0, 0, &(int){0}) : 0;
    snprintf(site->function, sizeof site->function, "%s",
             readable ? readable
             : plain  ? plain
                      : symbol);
    free(readable);
    free(plain);
}

static void describe_site(Dwfl *modules, struct call_site *site) {
    /* A return address is just past its call, and may be on the next line. */
    Dwarf_Addr call = site->address - 1, module_start = 0;
    Dwfl_Module *module = dwfl_addrmodule(modules, call);
    if (!module)
        return;
    const char *path = dwfl_module_info(module, 0, &module_start, 0, 0, 0, 0, 0);
    snprintf(site->module, sizeof site->module, "%s", basename(path));
    site->module_offset = site->address - module_start;

    GElf_Sym symbol;
    GElf_Off offset;
    const char *name = dwfl_module_addrinfo(module, call, &offset, &symbol, NULL, NULL, NULL);
    /* In a stripped file, the nearest symbol may be some other function's. */
    if (name && *name && offset < symbol.st_size)
        name_function(site, name);
    Dwfl_Line *line = dwfl_module_getsrc(module, call);
    const char *file = line ? dwfl_lineinfo(line, NULL, &site->line, NULL, NULL, NULL) : NULL;
    snprintf(site->file, sizeof site->file, "%s", file ? file : "");
}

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
    if (site == backtrace->site_count) {
        backtrace->sites[backtrace->site_count++].address = address;
        describe_site(walk->modules, &backtrace->sites[site]);
    }
    backtrace->frames[backtrace->frame_count++].site = site;
    return DWARF_CB_OK;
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

void unwind(pid_t thread, uintptr_t origin, struct backtrace *backtrace) {
    static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_linux_proc_find_elf,
                                             .find_debuginfo = dwfl_standard_find_debuginfo};
    /* Or libdw would tell a server which binaries are being measured. */
    unsetenv("DEBUGINFOD_URLS");
    struct walk walk = {dwfl_begin(&callbacks), backtrace, 0};
    if (walk.modules && dwfl_linux_proc_report(walk.modules, thread) == 0 &&
        dwfl_report_end(walk.modules, NULL, NULL) == 0 &&
        dwfl_linux_proc_attach(walk.modules, thread, true) == 0)
        dwfl_getthread_frames(walk.modules, thread, add_frame, &walk);
    dwfl_end(walk.modules);
    find_outermost_slots(thread, origin, backtrace);
}
