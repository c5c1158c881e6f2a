/* Where the stack of a run lies.
 *
 * It is always at the same address, far from all that the kernel and libc map. The emptiness below
 * it is a guard that no frame can jump, and that costs no address space. */
#ifndef RECBENCH_BENCHMARK_WORKER_STACK_REGION_H
#define RECBENCH_BENCHMARK_WORKER_STACK_REGION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The lowest address that frames may reach. */
#define STACK_FLOOR ((uintptr_t)192 << 30)

/* Maps a fresh stack in place of any earlier one, and returns its floor. */
char *stack_region_map(size_t bytes);

/* Makes that stack grow page by page, as a main thread's does. Each fault then costs more. */
void stack_region_grow_on_demand(void);

bool stack_region_holds(const void *address);

/* Whether a fault is this stack's overflow. `address` is 0 if the fault has none. */
bool stack_region_overflowed(uintptr_t address, uintptr_t stack_pointer);

#endif
