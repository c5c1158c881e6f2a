/* Finds recursion on stacks that the tracer never saw in use.
 *
 * A program that switches stacks in assembly makes no system call, so the tracer may miss the
 * switch. But the series of return addresses that a recursion leaves is still there. */
#ifndef RECBENCH_PROGRAM_TRACER_HIDDEN_STACKS_H
#define RECBENCH_PROGRAM_TRACER_HIDDEN_STACKS_H

#include "program/tracer/memory.h"

/* What a recursion has left in memory. */
struct recursion_remains {
    uintptr_t return_address;
    uintptr_t deepest;     /* the lowest address that holds it */
    size_t spacing;        /* the bytes from one copy of it to the next */
    uintptr_t mapping_end; /* the end of the mapping that holds the copies */
};

/* Searches the writable memory in the range, apart from the main stack, from low addresses to high.
 * Returns whether it found a recursion, and stores the first one in `found`. */
bool find_recursion(pid_t thread, struct address_range range, struct recursion_remains *found);

/* Whether the recursion still has a frame within one spacing below the address. That is true of any
 * address that is not above its deepest frame. */
bool recursion_reaches_up_to(pid_t thread, struct recursion_remains recursion, uintptr_t address);

#endif
