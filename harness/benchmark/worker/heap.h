/* Counts the heap by standing in for the whole malloc family in the whole process, so that GMP's,
 * libc's and a user's allocations all count. Bytes are those asked for. */
#ifndef RECBENCH_BENCHMARK_WORKER_HEAP_H
#define RECBENCH_BENCHMARK_WORKER_HEAP_H

#include <stddef.h>

struct heap_use {
    size_t peak_bytes, allocations; /* a realloc is an allocation */
};

/* Once, in the worker. */
void heap_prepare(void);

/* malloc, and a GMP that picks routines by CPU, set themselves up in their first call on a thread.
 * That is part of a thread's stack, but no part of a case's time or instructions. */
void heap_warm_up(void);

/* Has every thread allocate as a program's main thread does. */
void heap_use_one_arena(void);

/* From now on a failed allocation calls `exhausted`, which must not return. */
void heap_on_exhaustion(void (*exhausted)(void));

enum heap_mode {
    HEAP_PLAIN,   /* straight to glibc */
    HEAP_COUNTED, /* from zero */
    HEAP_FLAT,    /* from flat_heap.h, and not counted */
};

/* Passing the limit is a failed allocation. */
void heap_watch(enum heap_mode mode, size_t limit_bytes);
struct heap_use heap_stop_watching(void);

#endif
