/* Reads the executables and libraries that a profile names, for what Callgrind does not tell: which
 * calls are really jumps, and where an address is in the source. */
#ifndef RECBENCH_PROGRAM_COUNT_MODULES_H
#define RECBENCH_PROGRAM_COUNT_MODULES_H

#include "program/count/profile.h"
#include "results/record.h"

/* The files that have been opened so far. Start from {0}, and release it with modules_free. */
struct modules {
    struct module *items;
    size_t count;
};

/* Sets `is_jump` in each call. An instruction that cannot be read is taken to be a call. */
void mark_jumps(struct modules *modules, struct profile profile);

/* Returns the frame of the function that makes a call at this address, with permanent texts. It has
 * a file and a line if the module has debug information. */
struct frame frame_of_site(struct modules *modules, const struct symbol *caller,
                           unsigned long address);

void modules_free(struct modules *modules);

/* Returns the function's name as the user sees it, in permanent memory. That is its name in the
 * source, or for stripped code its module and its address, as in "libz.so.1+0x3f20". */
const char *readable_name(const struct symbol *symbol);

#endif
