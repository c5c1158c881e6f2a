#include "run/flat_heap.h"

#include <stdint.h>
#include <sys/mman.h>

/* Blocks are powers of two in size, so half of one may be waste. */
enum { SMALLEST_ORDER = 5, ORDERS = 64, ROOM_FACTOR = 4, GLIBC_IS_MAPPED = 2 };

/* Laid out as glibc marks a mapped chunk, so that malloc_usable_size still works. */
struct header {
    struct header *next_free;
    size_t size_and_flag;
};

static char *start;
static size_t capacity, used;
static struct header *free_blocks[ORDERS];

void flat_heap_create(size_t bytes) {
    if (start)
        return;
    /* Shared, or its untouched pages would count against the child's data limit. */
    start = mmap(NULL, ROOM_FACTOR * bytes, PROT_READ | PROT_WRITE,
                 MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    capacity = start == MAP_FAILED ? 0 : ROOM_FACTOR * bytes;
}

void *flat_heap_take(size_t size) {
    if (size > capacity)
        return NULL;
    int order = SMALLEST_ORDER;
    while (((size_t)1 << order) < size + sizeof(struct header))
        order++;
    struct header *header = free_blocks[order];
    if (header) {
        free_blocks[order] = header->next_free;
        return header + 1;
    }
    size_t whole = (size_t)1 << order;
    if (whole > capacity - used)
        return NULL;
    header = (struct header *)(start + used);
    used += whole;
    header->size_and_flag = whole | GLIBC_IS_MAPPED;
    return header + 1;
}

bool flat_heap_owns(const void *block) {
    return (uintptr_t)block - (uintptr_t)start < capacity;
}

size_t flat_heap_room_in(const void *block) {
    return ((const struct header *)block - 1)->size_and_flag - GLIBC_IS_MAPPED -
           sizeof(struct header);
}

void flat_heap_give_back(void *block) {
    struct header *header = (struct header *)block - 1;
    int order = __builtin_ctzl(header->size_and_flag - GLIBC_IS_MAPPED);
    header->next_free = free_blocks[order];
    free_blocks[order] = header;
}
