/* Notices when a case runs code on a stack that is not measured: in another thread, in a coroutine
 * or in a child process. The measured stack then proves nothing, so the case must not be called
 * safe. This module also notices when a case asks libc about its stack.
 *
 * It replaces the libc functions that do these things, and writes what it sees to the outcome's
 * `other_stack` and `asked_stack_size`. */
#ifndef RECBENCH_BENCHMARK_WORKER_OTHER_STACKS_H
#define RECBENCH_BENCHMARK_WORKER_OTHER_STACKS_H

#include "benchmark/job.h"

#include <pthread.h>

/* The worker calls this once, before it forks any run. */
void other_stacks_prepare(void);

/* Call these just before and just after the case, on its thread. */
void other_stacks_watch(void);
void other_stacks_stop_watching(void);

/* Records that the case has used another stack. Only the first kind is kept, and only while the
 * case is being watched. */
void other_stacks_note(enum other_stack kind);

/* This is libc's pthread_create. The worker uses it for its own threads, which are not recorded. */
int create_unwatched_thread(pthread_t *thread, const pthread_attr_t *attributes,
                            void *(*start)(void *), void *argument);

#endif
