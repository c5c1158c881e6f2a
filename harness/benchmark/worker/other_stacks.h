/* Notices when a case runs code on a stack that is not being measured, or asks how large its stack
 * is. It stands in for the libc functions that do either, and writes to the run's outcome. */
#ifndef RECBENCH_BENCHMARK_WORKER_OTHER_STACKS_H
#define RECBENCH_BENCHMARK_WORKER_OTHER_STACKS_H

#include "benchmark/job.h"

#include <pthread.h>

/* Once, in the worker. */
void other_stacks_prepare(void);

/* Around the call of a case, on its thread. */
void other_stacks_watch(void);
void other_stacks_stop_watching(void);

/* Does nothing unless a case is being watched. */
void other_stacks_note(enum other_stack kind);

/* libc's pthread_create, for the worker's own threads. */
int create_unwatched_thread(pthread_t *thread, const pthread_attr_t *attributes,
                            void *(*start)(void *), void *argument);

#endif
