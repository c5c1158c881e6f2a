#include "benchmark/worker/flat_heap.h"

#include <stdint.h>
#include <sys/mman.h>

/* Blocks are powers of two in size. */
enum { SMALLEST_ORDER = 5, ORDERS = 40 };

struct header {
    struct header *next_free;
    size_t order;
};

/* Where nothing else is mapped, so that it can grow in place. */
static char *const start = (char *)((uintptr_t)64 << 30); /* NOLINT(performance-no-int-to-ptr) */
static size_t capacity, used;
static struct header *free_blocks[ORDERS];

__attribute__((noinline)) static bool grow(size_t bytes) {
    bytes = (bytes + FLAT_HEAP_STEP - 1) / FLAT_HEAP_STEP * FLAT_HEAP_STEP;
    if (mmap(start + capacity, bytes, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1,
             0) != start + capacity)
        return false;
    capacity += bytes;
    return true;
}

bool flat_heap_create(void) {
    return capacity || grow(FLAT_HEAP_STEP);
}

void *flat_heap_take(size_t size) {
    if (size >> (ORDERS - 2))
        return NULL;
    size_t order = SMALLEST_ORDER;
    while (((size_t)1 << order) < size + sizeof(struct header))
        order++;
    struct header *header = free_blocks[order];
    if (header) {
        free_blocks[order] = header->next_free;
        return header + 1;
    }
    size_t whole = (size_t)1 << order;
    if (whole > capacity - used && !grow(whole))
        return NULL;
    header = (struct header *)(start + used);
    used += whole;
    header->order = order;
    return header + 1;
}

bool flat_heap_owns(const void *block) {
    return (uintptr_t)block - (uintptr_t)start < capacity;
}

size_t flat_heap_room_in(const void *block) {
    return ((size_t)1 << ((const struct header *)block - 1)->order) - sizeof(struct header);
}

void flat_heap_give_back(void *block) {
    struct header *header = (struct header *)block - 1;
    header->next_free = free_blocks[header->order];
    free_blocks[header->order] = header;
}
