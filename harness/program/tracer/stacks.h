/* Measures a stack of a stopped thread, and tells whether a fault was at the end of one.
 *
 * A stack grows down. From the top, these addresses describe it:
 *
 *     origin    the stack pointer before the first frame was pushed
 *     deepest   the lowest word that has been written
 *     floor     the lowest address that the stack may use
 *
 * Below the floor there should be a guard: memory that cannot be accessed, so that an overflow
 * faults. The kernel keeps a gap below the main stack, which serves as its guard. */
#ifndef RECBENCH_PROGRAM_TRACER_STACKS_H
#define RECBENCH_PROGRAM_TRACER_STACKS_H

#include "depth/observation.h"
#include "program/tracer/memory.h"

/* The figures are in bytes. They are all 0 if the stack has no guard, or could not be read. */
struct stack_use {
    bool is_guarded;
    bool jumped_guard; /* a large frame has stepped over the guard: an overflow with no fault */
    bool is_main;
    size_t peak;       /* from the origin down to the deepest word */
    size_t headroom;   /* from the deepest word down to the floor */
    size_t size;       /* the whole stack, with what a main stack holds above its origin */
    size_t main_limit; /* the limit that the process has on its main stack */
    struct recursion_bottom recursion;
};

/* A new stack is all zeros, so the deepest word that is not zero shows its peak. That misses any
 * zeros that the program wrote below that word. */
struct stack_use read_stack_use(pid_t thread, uintptr_t origin);

/* Returns 0 if no mapping holds the address. */
uintptr_t start_of_mapping(pid_t thread, uintptr_t address);

/* Whether the address is writable, and its mapping goes on for a page or more below it. */
bool has_memory_below(pid_t thread, uintptr_t address);

/* If the stack pointer has left the stack that starts at `origin`, as it does in a coroutine, this
 * returns the end of the mapping that it points into. Otherwise it returns 0. */
uintptr_t top_of_other_stack(pid_t thread, uintptr_t origin, uintptr_t stack_pointer);

/* Whether a fault at this address is an overflow of the stack that the thread is on. */
bool is_fault_past_stack_end(pid_t thread, uintptr_t fault_address, uintptr_t stack_pointer);

/* Whether the stack that the thread is on may be too full for the kernel to deliver a signal. */
bool lacks_room_for_signal_frame(pid_t thread, uintptr_t stack_pointer);

#endif
