/* The stacks that a program sets up for a thread, a coroutine or a signal handler. One that is cut
 * from a larger block has no guard, even if the block has, and only the program's own system calls
 * tell where it ends. */
#ifndef RECBENCH_PROGRAM_TRACER_OWN_STACKS_H
#define RECBENCH_PROGRAM_TRACER_OWN_STACKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#define LARGEST_STACK_BYTES (UINT64_C(64) << 30)

struct own_stack {
    uintptr_t bottom;
    size_t size; /* 0 if there is none */
};

/* Each takes the arguments of a system call that the thread is stopped in. */
bool starts_unguarded_thread(pid_t thread, uint64_t clone_or_clone3, const uint64_t *arguments);
struct own_stack stack_in_sigaltstack(pid_t thread, const uint64_t *arguments);
/* glibc makes this call as it enters a context from makecontext. */
struct own_stack stack_in_sigprocmask(pid_t thread, const uint64_t *arguments);

bool is_cut_from_a_block(pid_t thread, struct own_stack stack);

#endif
