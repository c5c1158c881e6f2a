/* Turns a fault into the run's status.
 *
 * A case may handle faults itself, and must not be able to hide an overflow that way. So this
 * module stands in for sigaction and its kin: its own handler stays in front, and passes on every
 * fault that is not an overflow. To the case, signals look as they would in its own program. */
#ifndef RECBENCH_BENCHMARK_WORKER_FAULTS_H
#define RECBENCH_BENCHMARK_WORKER_FAULTS_H

#include <signal.h>

/* For stack_sampler.h: the signal that a case is least likely to use. */
#define SAMPLER_SIGNAL (SIGRTMAX - 7)

/* Once, in the worker. Runs inherit it. */
void faults_catch(void);

/* In each thread that calls a case, since a handler cannot run on a stack that is full. */
void faults_prepare_thread(void);

/* glibc's own sigaction, under the other name that it exports. */
int libc_sigaction(int number, const struct sigaction *action,
                   struct sigaction *old) __asm__("__sigaction");

#endif
