/* Finds the bounds of a stack that a program sets up for a thread, a coroutine or a signal handler.
 *
 * The mappings alone do not show those bounds. A program may cut several stacks from one block of
 * memory, and then only the lowest has the block's guard below it. So the bounds are read from the
 * arguments of the system calls that use the stack. */
#ifndef RECBENCH_PROGRAM_TRACER_OWN_STACKS_H
#define RECBENCH_PROGRAM_TRACER_OWN_STACKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* Nothing larger is taken for a stack. */
#define LARGEST_STACK_BYTES (UINT64_C(64) << 30)

struct own_stack {
    uintptr_t bottom; /* its lowest address */
    size_t size;      /* 0 if there is no stack */
};

#define NO_OWN_STACK ((struct own_stack){0})

/* Whether there is writable memory just below the stack, which an overflow would run into without a
 * fault. It is false for NO_OWN_STACK. */
bool is_cut_from_a_block(pid_t thread, struct own_stack stack);

/* For a thread that is entering clone or clone3. Returns whether the call starts a thread on a
 * stack that is cut from a block, or whose bounds cannot be found. */
bool starts_unguarded_thread(pid_t thread, uint64_t call_number, const uint64_t *arguments);

/* For a thread that is entering sigaltstack. `description` is the address of the call's stack_t.
 * Returns the stack that the call sets up, or NO_OWN_STACK. */
struct own_stack stack_in_sigaltstack(pid_t thread, uintptr_t description);

/* For a thread that is entering rt_sigprocmask, which glibc calls whenever it switches to a
 * ucontext_t. If that context is fresh from makecontext, this returns its stack. Otherwise it
 * returns NO_OWN_STACK. */
struct own_stack stack_in_sigprocmask(pid_t thread, const uint64_t *arguments);

#endif
