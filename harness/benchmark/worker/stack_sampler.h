/* Looks at a running case's stack pointer every few milliseconds of CPU time, and tells
 * other_stacks.h if it is on a stack that is not measured. This finds code that changes stacks in
 * assembly, as coroutine libraries do. Such code calls no function that could be replaced. */
#ifndef RECBENCH_BENCHMARK_WORKER_STACK_SAMPLER_H
#define RECBENCH_BENCHMARK_WORKER_STACK_SAMPLER_H

/* Call both on the case's thread. That thread must have a signal stack, so that the samples leave
 * no mark on the measured one. */
void stack_sampler_start(void);
void stack_sampler_stop(void);

#endif
