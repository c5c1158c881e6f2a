/* Puts each stack that a program maps where there is nothing below it.
 *
 * A thread's guard is only a page or two, so a larger frame can step over it into other memory
 * without a fault. When a program maps a stack and leaves the address to the kernel, the tracer
 * therefore suggests an address with a wide gap below it. */
#ifndef RECBENCH_PROGRAM_TRACER_STACK_PLACEMENT_H
#define RECBENCH_PROGRAM_TRACER_STACK_PLACEMENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* The first four arguments of a call to mmap. */
struct mmap_request {
    uintptr_t address;
    size_t length;
    int protection, flags;
};

/* Whether the call may be mapping a stack, and leaves its address to the kernel. */
bool looks_like_a_stack(struct mmap_request request);

/* Returns the address below which the first stack is to be placed. */
uintptr_t first_placement_ceiling(uintptr_t main_stack_origin);

/* For a thread that is entering mmap. Changes the call's address to one below `*ceiling`, and
 * lowers the ceiling to that. Returns whether the call was changed. */
bool place_stack(pid_t thread, size_t length, uintptr_t *ceiling);

/* For the same thread, when the call returns. The program may count on a system call to leave the
 * registers of its arguments as they were. */
void restore_mmap_argument(pid_t thread);

#endif
