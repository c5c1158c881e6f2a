/* Asks the kernel how much other work the machine has.
 *
 * The probe of worker/core.h shows a shared core, but not a machine whose CPUs are all taken. There
 * a timed process waits its turn and moves from CPU to CPU. Its waits are not counted, but a ratio
 * can still change by a fifth. */
#ifndef RECBENCH_BENCHMARK_TIMING_MACHINE_LOAD_H
#define RECBENCH_BENCHMARK_TIMING_MACHINE_LOAD_H

#include <stdbool.h>

/* Whether, at this moment, at least as many other threads are ready to run as there are CPUs. */
bool every_cpu_has_other_work(void);

#endif
