/* Maps the memory on which a run's calls have their stack.
 *
 * The stack is always at the same address, far from everything that the kernel and libc map. The
 * empty addresses below it are its "guard". The guard is too wide for any frame to jump over, and
 * since it is not mapped, it does not count against `ulimit -v`. */
#ifndef RECBENCH_BENCHMARK_WORKER_STACK_REGION_H
#define RECBENCH_BENCHMARK_WORKER_STACK_REGION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The lowest address that frames may reach. */
#define STACK_FLOOR ((uintptr_t)192 << 30)

/* Maps a fresh stack and returns its floor. It lasts until the next call of this function. */
char *stack_region_map(size_t bytes);

/* Replaces that stack with one that the kernel extends page by page, as it does a main thread's.
 * Each page fault then costs more. */
void stack_region_grow_on_demand(void);

/* Returns whether the address is in the stack. */
bool stack_region_holds(const void *address);

/* Returns whether the address is in the guard. A fault at such an address is an overflow. */
bool stack_region_guard_holds(uintptr_t address);

/* Returns whether the stack pointer is in the guard, or so near it that a signal's frame may not
 * fit. A fault that has no address is then an overflow. */
bool stack_region_is_nearly_full(uintptr_t stack_pointer);

#endif
