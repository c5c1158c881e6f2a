/* Looks at a running case's stack pointer every few milliseconds of CPU time. This finds code that
 * changes stacks in assembly, as coroutine libraries do, and so calls nothing that could tell. */
#ifndef RECBENCH_BENCHMARK_WORKER_STACK_SAMPLER_H
#define RECBENCH_BENCHMARK_WORKER_STACK_SAMPLER_H

/* On the case's thread, which must have a signal stack. While `*declared_stacks` is not zero, the
 * case may be on any stack. */
void stack_sampler_start(const volatile unsigned *declared_stacks);
void stack_sampler_stop(void);

#endif
