/* An allocator that takes the same few bytes of stack on every path. glibc's goes hundreds of
 * bytes deeper on some than on others, which would blur a fit of stack against n. */
#ifndef RECBENCH_FLAT_HEAP_H
#define RECBENCH_FLAT_HEAP_H

#include <stdbool.h>
#include <stddef.h>

/* Makes room for this many bytes of blocks. Only the first call counts. */
void flat_heap_create(size_t bytes);

/* NULL when it is full. */
void *flat_heap_take(size_t size);

bool flat_heap_owns(const void *block);
size_t flat_heap_room_in(const void *block);
void flat_heap_give_back(void *block);

#endif
