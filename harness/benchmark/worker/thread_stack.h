/* Calls a function on a real thread, whose stack can be read afterwards.
 *
 *     guard | floor ... the callee's frames | entry | descriptor, thread-locals
 *
 * glibc keeps a thread's descriptor and thread-local data at the top of its stack, so the callee
 * has what a thread of that size would leave it. */
#ifndef RECBENCH_BENCHMARK_WORKER_THREAD_STACK_H
#define RECBENCH_BENCHMARK_WORKER_THREAD_STACK_H

#include "benchmark/worker/stack_region.h"

typedef void callee_fn(void *argument, unsigned long n);

struct thread_call {
    callee_fn *callee;
    void *argument;
    unsigned long n;
    size_t stack_bytes;
    size_t painted_bytes;
    bool starts_no_thread; /* the calling thread moves to the stack instead */
    bool grows_on_demand;
    bool counted; /* Callgrind counts the call */
    /* Both run on the thread, but leave no mark on its stack. Either may be NULL. */
    void (*before)(void), (*after)(void);
};

/* Returns false if the thread-local data leaves no room for a thread at all. */
bool thread_stack_call(const struct thread_call *call);

/* The rest are about the call in progress. */

/* Where the callee's frames start. */
uintptr_t thread_stack_entry(void);

/* Whether a stack pointer is on this stack, just past its end, or in `before` or `after`. */
bool thread_stack_owns(uintptr_t stack_pointer);

/* For `after`: the depth of the deepest word that was written. If that is past the paint, returns
 * false and gives the depth of the deepest page that was touched. */
bool thread_stack_peak(size_t *bytes);

#endif
