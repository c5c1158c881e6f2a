/* Sees whether other work shares this core.
 *
 * A busy hyperthread, even another virtual machine's, slows some code twice as much as other code,
 * and no counter of the kernel's shows it. A probe does: a fixed run of empty instructions, which
 * takes longer when they have to share the core's front end. */
#ifndef RECBENCH_BENCHMARK_WORKER_CORE_H
#define RECBENCH_BENCHMARK_WORKER_CORE_H

/* The time of one probe: a few microseconds. */
double core_probe_ns(void);

/* Unless a probe here takes at most `quiet_ns`, moves this thread to the quietest of a few CPUs. It
 * stays free to run on any. */
void core_move_to_quietest(double quiet_ns);

#endif
