/* Counts the heap by standing in for malloc in the whole process, so that GMP's, libc's and a
 * user's allocations all count. Bytes are those asked for. It assumes one thread. */
#ifndef RECBENCH_HEAP_H
#define RECBENCH_HEAP_H

#include <stdbool.h>
#include <stddef.h>

struct heap_use {
    size_t peak_bytes, allocations; /* a realloc is an allocation */
};

/* From now on a failed allocation calls `exhausted`, which must not return. */
void heap_on_exhaustion(void (*exhausted)(void));

/* Starts counting from zero. Passing the limit is a failed allocation.
 *
 * malloc goes a few hundred bytes deeper on some paths than on others, which would blur a fit of
 * stack against n. With `flat`, every call goes to one depth, past all of them. */
void heap_count(size_t limit_bytes, bool flat);

struct heap_use heap_stop_counting(void);

#endif
