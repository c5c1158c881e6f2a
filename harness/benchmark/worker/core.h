/* Finds out whether other work shares the CPU core on which this thread runs.
 *
 * A busy hyperthread slows some code twice as much as other code, so it changes ratios. It may
 * belong to another virtual machine, and then no counter of the kernel shows it. A "probe" does
 * show it. That is a fixed run of no-op instructions, which takes longer when the core has to
 * decode another thread's instructions too. */
#ifndef RECBENCH_BENCHMARK_WORKER_CORE_H
#define RECBENCH_BENCHMARK_WORKER_CORE_H

/* Runs one probe and returns its time, which is a few microseconds. */
double core_probe_ns(void);

/* Moves this thread to the quietest of a few CPUs, unless probes on its present CPU take at most
 * `quiet_ns`. The thread is not pinned there, so the kernel may still move it. */
void core_move_to_quietest(double quiet_ns);

#endif
