/* Counts the heap by standing in for malloc in the whole process, so that GMP's, libc's and a
 * user's allocations all count. Bytes are those asked for. It assumes one thread. */
#ifndef RECBENCH_HEAP_H
#define RECBENCH_HEAP_H

#include <stddef.h>

struct heap_use {
    size_t peak_bytes, allocations; /* a realloc is an allocation */
};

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
