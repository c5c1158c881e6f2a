/* Calls a function on a real thread, and finds how much of that thread's stack it has used.
 *
 *     low addresses                                                        high addresses
 *     guard | floor ... the callee's frames | entry | glibc's descriptor, thread-local data
 *
 * glibc keeps a thread's descriptor and its thread-local data at the top of its stack. So the
 * callee has exactly the room that it would have on any thread of that size.
 *
 * Before the call, the stack below the entry is "painted": it is filled with a known pattern. The
 * peak is the deepest word that no longer holds the pattern. */
#ifndef RECBENCH_BENCHMARK_WORKER_THREAD_STACK_H
#define RECBENCH_BENCHMARK_WORKER_THREAD_STACK_H

#include "benchmark/worker/stack_region.h"

typedef void callee_fn(void *argument, unsigned long n);

struct thread_call {
    callee_fn *callee;
    void *argument;
    unsigned long n;
    size_t stack_bytes;
    size_t painted_bytes;  /* how far below the entry to paint */
    bool starts_no_thread; /* the calling thread moves to the new stack instead */
    bool grows_on_demand;  /* see stack_region_grow_on_demand */
    bool counted;          /* Callgrind counts the call's instructions */
    /* These run on the thread, just before and just after the callee, but on a side stack, so they
     * leave no mark in the paint. Either may be NULL. */
    void (*before)(void);
    void (*after)(void);
};

struct stack_peak {
    size_t bytes; /* counted from the entry */
    /* If the callee went below the paint, then `bytes` is exact only to a page. */
    bool is_within_paint;
};

/* Makes the call on a fresh stack, and waits for it. Returns false if the thread-local data leaves
 * no room for a thread at all. Only one call may be in progress at a time. */
bool thread_stack_call(const struct thread_call *call);

/* The functions below describe the call that is in progress, or else the last one. */

/* Returns the address at which the callee's frames start. */
uintptr_t thread_stack_entry(void);

/* Returns whether a stack pointer is on the thread's stack, in its guard, or on the side stack. */
bool thread_stack_owns(uintptr_t stack_pointer);

/* Returns the depth of the deepest word that has been written so far. */
struct stack_peak thread_stack_peak(void);

#endif
