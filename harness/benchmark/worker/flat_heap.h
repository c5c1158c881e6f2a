/* An allocator whose use of stack is "flat": it takes the same few bytes on every path.
 *
 * glibc's allocator goes hundreds of bytes deeper on some paths than on others, which would blur a
 * fit of stack against n. heap.c uses this one instead when a job asks for it. It has no lock, so
 * only one thread may use it, and it never returns memory to the kernel. */
#ifndef RECBENCH_BENCHMARK_WORKER_FLAT_HEAP_H
#define RECBENCH_BENCHMARK_WORKER_FLAT_HEAP_H

#include <stdbool.h>
#include <stddef.h>

enum {
    /* For each byte that is in use, it is allowed to map this many more. */
    FLAT_HEAP_WASTE_PER_BYTE = 3,
    /* It maps memory in multiples of this, so that it seldom has to call mmap. */
    FLAT_HEAP_STEP_BYTES = 16 << 20,
};

/* Maps the heap, unless that has been done. Returns false if there is no address space for it. */
bool flat_heap_create(void);

/* Returns a block of at least `size` bytes, or NULL if the heap cannot grow. */
void *flat_heap_allocate(size_t size);

/* Returns whether the block came from flat_heap_allocate. */
bool flat_heap_owns(const void *block);

/* These two take only blocks that the flat heap owns. */
size_t flat_heap_usable_size(const void *block);
void flat_heap_free(void *block);

#endif
