/* Finds a recursion that the tracer could not see otherwise: one on a stack that it never saw in
 * use, or one that stayed under the peak of its stack.
 *
 * A program that switches stacks in assembly makes no system call, so the tracer may miss the
 * switch. But a recursion leaves the same return address in each of its frames, at equal spacing,
 * and that pattern stays in memory after the recursion has returned. */
#ifndef RECBENCH_PROGRAM_TRACER_HIDDEN_STACKS_H
#define RECBENCH_PROGRAM_TRACER_HIDDEN_STACKS_H

#include "depth/observation.h"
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

/* Finds the deepest recursion on a known stack. `used` runs from the stack's deepest word to its
 * origin, and `mappings` are all of the process's. */
struct recursion_bottom find_recursion_bottom(pid_t thread, struct mappings mappings,
                                              struct address_range used);

#endif
