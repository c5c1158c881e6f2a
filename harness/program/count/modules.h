/* Reads the executables and libraries that a profile names, for what Callgrind does not tell: which
 * calls are really jumps, which calls were never made, and where an address is in the source. */
#ifndef RECBENCH_PROGRAM_COUNT_MODULES_H
#define RECBENCH_PROGRAM_COUNT_MODULES_H

#include "program/count/machine_code.h"
#include "program/count/profile.h"
#include "results/record.h"

/* The files that have been opened so far. Start from {0}, and release it with modules_free. */
struct modules {
    struct module *items;
    size_t count;
};

/* Sets `is_jump` in each call. An instruction that cannot be read is taken to be a call. */
void mark_jumps(struct modules *modules, struct profile profile);

/* Tells each module where the functions in the profile start. That helps direct_calls_at to find
 * where the functions before them end. */
void note_functions(struct modules *modules, struct profile profile);

/* These two are for the function that starts at `entry`, which need not have run. `path` is the
 * module of some symbol. The list belongs to `modules`. */
struct direct_calls direct_calls_at(struct modules *modules, const char *path, unsigned long entry);
const struct symbol *symbol_at(struct modules *modules, struct symbols *symbols, const char *path,
                               unsigned long entry);

/* Returns the frame of the function that makes a call at this address, with permanent texts. It has
 * a file and a line if the module has debug information. */
struct frame frame_of_site(struct modules *modules, const struct symbol *caller,
                           unsigned long address);

void modules_free(struct modules *modules);

/* Returns the function's name as the user sees it, in permanent memory. That is its name in the
 * source, or for stripped code its module and its address, as in "libz.so.1+0x3f20". */
const char *readable_name(const struct symbol *symbol);

#endif
