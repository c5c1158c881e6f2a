/* The heap is cut into chunks, each of which is a header followed by the caller's block. A chunk of
 * "order" k has 2 to the power k bytes. Free chunks are kept in one list for each order, and are
 * never split or merged.
 *
 * These functions run on the measured stack, so their frames are part of the stored figures. */
#include "benchmark/worker/flat_heap.h"

#include <stdint.h>
#include <sys/mman.h>

enum {
    SMALLEST_ORDER = 5,
    ORDER_COUNT = 40,
    /* A block below this order still fits in the largest chunk when its header is added. */
    REFUSED_ORDER = ORDER_COUNT - 2,
};

struct header {
    struct header *next_free;
    size_t order;
};

/* Nothing else is mapped near this address, so the heap can grow in place. */
/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
static char *const heap_start = (char *)((uintptr_t)64 << 30);
static size_t mapped_bytes, used_bytes;
static struct header *free_chunks[ORDER_COUNT];

static inline size_t bytes_of_order(size_t order) {
    return (size_t)1 << order;
}

/* It is never inlined, so that its frame is taken only when the heap does grow. */
__attribute__((noinline)) static bool grow(size_t wanted_bytes) {
    size_t steps = (wanted_bytes + FLAT_HEAP_STEP_BYTES - 1) / FLAT_HEAP_STEP_BYTES;
    size_t bytes = steps * FLAT_HEAP_STEP_BYTES;
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
    char *mapping = mmap(heap_start + mapped_bytes, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (mapping != heap_start + mapped_bytes)
        return false;
    mapped_bytes += bytes;
    return true;
}

bool flat_heap_create(void) {
    if (mapped_bytes > 0)
        return true;
    return grow(FLAT_HEAP_STEP_BYTES);
}

void *flat_heap_allocate(size_t size) {
    if (size >= bytes_of_order(REFUSED_ORDER))
        return NULL;
    size_t order = SMALLEST_ORDER;
    while (bytes_of_order(order) < size + sizeof(struct header))
        order++;

    struct header *header = free_chunks[order];
    if (header) {
        free_chunks[order] = header->next_free;
        return header + 1;
    }
    size_t chunk_bytes = bytes_of_order(order);
    if (chunk_bytes > mapped_bytes - used_bytes && !grow(chunk_bytes))
        return NULL;
    header = (struct header *)(heap_start + used_bytes);
    used_bytes += chunk_bytes;
    header->order = order;
    return header + 1;
}

bool flat_heap_owns(const void *block) {
    /* For an address below the heap, the offset wraps round to a huge number. */
    uintptr_t offset = (uintptr_t)block - (uintptr_t)heap_start;
    return offset < mapped_bytes;
}

size_t flat_heap_usable_size(const void *block) {
    const struct header *header = (const struct header *)block - 1;
    return bytes_of_order(header->order) - sizeof *header;
}

void flat_heap_free(void *block) {
    struct header *header = (struct header *)block - 1;
    header->next_free = free_chunks[header->order];
    free_chunks[header->order] = header;
}
