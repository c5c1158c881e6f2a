/* Reads the stacks of a stopped, traced thread. */
#ifndef RECBENCH_PROGRAM_TRACER_STACKS_H
#define RECBENCH_PROGRAM_TRACER_STACKS_H

#include "program/tracer/memory.h"

struct stack_use {
    bool is_guarded;   /* running off its end faults; if not, the figures are unknown */
    bool jumped_guard; /* it has overflowed all the same */
    bool is_main;
    size_t peak, headroom, size; /* 0 if they are unknown */
    size_t limit;                /* on the main stack of its process */
};

/* Of the stack whose first frame is at `origin`. A new stack is all zeros, so the peak is the
 * deepest word that is not. */
struct stack_use stack_use_of(pid_t thread, uintptr_t origin);

uintptr_t start_of_mapping(pid_t thread, uintptr_t address);

/* Whether the address is writable, and its mapping goes on for a page or more below it. */
bool has_memory_below(pid_t thread, uintptr_t address);

/* If the stack pointer is on another stack than the one at `origin`, as in a coroutine, returns the
 * end of the memory that holds it. Otherwise returns 0. */
uintptr_t other_stack_top(pid_t thread, uintptr_t origin, uintptr_t stack_pointer);

/* Whether a fault is at the end of the stack that the thread is on. `address` is 0 if the fault
 * has none. */
bool is_stack_overflow(pid_t thread, uintptr_t address, uintptr_t stack_pointer);

#endif
