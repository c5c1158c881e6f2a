/* Facts about this machine and its libraries. */
#ifndef RECBENCH_MACHINE_H
#define RECBENCH_MACHINE_H

#include "results/document.h"

/* Fills in what figures depend on: the architecture, libc, GMP and recbench's own build. */
void machine_describe_toolchain(struct context *context);

/* Fills in the rest: the CPU, kernel, revision and date. */
void machine_describe_occasion(struct context *context);

/* How many runs may go side by side, if each may take this much memory. */
size_t machine_parallel_runs(size_t memory_bytes);

/* Holds this thread, and what it starts, to the core at that position among those that it may use.
 */
void machine_keep_to_core(size_t position);

#endif
