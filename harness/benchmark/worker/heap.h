/* Counts and limits a case's use of the heap.
 *
 * This module replaces malloc and all its relatives in the whole process, so the allocations of
 * GMP, of libc and of the user's code all count. It counts the bytes that are asked for, without
 * the allocator's overhead. */
#ifndef RECBENCH_BENCHMARK_WORKER_HEAP_H
#define RECBENCH_BENCHMARK_WORKER_HEAP_H

#include <stddef.h>

enum heap_mode {
    HEAP_PLAIN,   /* blocks come from glibc, and are not counted */
    HEAP_COUNTED, /* blocks come from glibc, and are counted */
    HEAP_FLAT,    /* blocks come from flat_heap.h, and are not counted */
};

struct heap_use {
    size_t peak_bytes;
    size_t allocations; /* a realloc counts as one */
};

/* The worker calls this once, before it forks any run. */
void heap_prepare(void);

/* Makes one small allocation through GMP. malloc sets itself up in its first call on each thread,
 * and some builds of GMP choose their routines in theirs. Call this first, to keep that work out of
 * a case's time or instructions. */
void heap_warm_up(void);

/* Makes every thread allocate from the main arena, as a program's main thread does. */
void heap_use_one_arena(void);

/* From now on a failed allocation calls `on_exhaustion`, which must not return. So no code in a
 * run needs to check what malloc returns. */
void heap_on_exhaustion(void (*on_exhaustion)(void));

/* Changes to `mode`, and starts the counts from zero. In HEAP_COUNTED, an allocation fails if it
 * would bring the bytes in use above `limit_bytes`. */
void heap_watch(enum heap_mode mode, size_t limit_bytes);

/* Changes back to HEAP_PLAIN, and returns the counts. */
struct heap_use heap_stop_watching(void);

#endif
