/* An allocator that takes the same few bytes of stack on every path. glibc's goes hundreds of
 * bytes deeper on some than on others, which would blur a fit of stack against n. */
#ifndef RECBENCH_BENCHMARK_WORKER_FLAT_HEAP_H
#define RECBENCH_BENCHMARK_WORKER_FLAT_HEAP_H

#include <stdbool.h>
#include <stddef.h>

enum {
    FLAT_HEAP_WASTE = 3,       /* it may map this many more bytes for each that is in use */
    FLAT_HEAP_STEP = 16 << 20, /* it maps at least this much at a time, so it seldom has to */
};

/* Returns false if there is no address space for it. */
bool flat_heap_create(void);

/* NULL when it cannot grow. */
void *flat_heap_take(size_t size);

bool flat_heap_owns(const void *block);
size_t flat_heap_room_in(const void *block);
void flat_heap_give_back(void *block);

#endif
