/* A thread's guard is a page or two, and a larger frame steps over it into other memory without a
 * fault. So when a program maps a stack and leaves its address to the kernel, the tracer suggests
 * one with nothing below it. */
#ifndef RECBENCH_PROGRAM_TRACER_STACK_PLACES_H
#define RECBENCH_PROGRAM_TRACER_STACK_PLACES_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* Where to start placing them, given where a main stack starts. */
uintptr_t first_stack_place(uintptr_t main_stack);

/* For a thread that is stopped on its way into mmap. Returns whether it suggested an address, which
 * is below `*place`; that then moves down. */
bool place_if_a_stack(pid_t thread, const uint64_t *arguments, uintptr_t *place);

/* For the same thread, when that call returns. */
void undo_placing(pid_t thread);

#endif
