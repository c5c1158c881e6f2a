#include "run/heap.h"

#include "run/flat_heap.h"

#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* glibc's own allocator, under the names that it exports for this purpose. */
void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *block, size_t size) __asm__("__libc_realloc");
void *libc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void libc_free(void *block) __asm__("__libc_free");

/* Ends a counted block. Blocks from before the count have none, which the seal tells apart. */
struct trailer {
    size_t size;
    uintptr_t seal;
};

static struct {
    enum heap_mode mode;
    size_t limit, live;
    struct heap_use use;
    void (*exhausted)(void);
} heap;

void heap_on_exhaustion(void (*exhausted)(void)) {
    heap.exhausted = exhausted;
}

void heap_watch(enum heap_mode mode, size_t limit_bytes) {
    if (mode == HEAP_FLAT)
        flat_heap_create(limit_bytes);
    heap.limit = limit_bytes;
    heap.live = 0;
    heap.use = (struct heap_use){0};
    heap.mode = mode;
}

struct heap_use heap_stop_watching(void) {
    heap.mode = HEAP_PLAIN;
    return heap.use;
}

static struct trailer *trailer_of(void *block) {
    return (struct trailer *)((char *)block + malloc_usable_size(block)) - 1;
}

static uintptr_t seal_for(const void *block, size_t size) {
    return ~(uintptr_t)block ^ size;
}

static void uncount(void *block) {

    if (!block)
        return;
    struct trailer *trailer = trailer_of(block);
    if (trailer->seal == seal_for(block, trailer->size)) {
        heap.live -= trailer->size < heap.live ? trailer->size : heap.live;
        *(volatile uintptr_t *)&trailer->seal = 0;
    }
}

/* The size to ask glibc for. */
static size_t admit(size_t size) {

    if (size > heap.limit - heap.live)
        heap.exhausted();
    return size + sizeof(struct trailer);
}

static void *checked(void *block) {
    if (!block && heap.exhausted)
        heap.exhausted();
    return block;
}

static void *counted(void *block, size_t size) {
    *trailer_of(checked(block)) = (struct trailer){size, seal_for(block, size)};
    heap.live += size;
    heap.use.allocations++;
    if (heap.live > heap.use.peak_bytes)
        heap.use.peak_bytes = heap.live;
    return block;
}

void *malloc(size_t size) {
    if (heap.mode == HEAP_COUNTED)
        return counted(libc_malloc(admit(size)), size);
    return checked(heap.mode == HEAP_FLAT ? flat_heap_take(size) : libc_malloc(size));
}

void *calloc(size_t count, size_t size) {
    size_t total;
    if (heap.mode == HEAP_PLAIN || __builtin_mul_overflow(count, size, &total))
        return checked(libc_calloc(count, size));
    if (heap.mode == HEAP_FLAT)
        return memset(checked(flat_heap_take(total)), 0, total);
    return counted(libc_calloc(1, admit(total)), total);
}

void free(void *block) {
    if (flat_heap_owns(block)) {
        flat_heap_give_back(block);
        return;
    }
    if (heap.mode == HEAP_COUNTED)
        uncount(block);
    libc_free(block);
}

/* Between the flat heap and glibc's, or within the flat one. */
static void *moved(void *block, size_t size) {
    size_t room = flat_heap_owns(block) ? flat_heap_room_in(block) : malloc_usable_size(block);
    if (size <= room)
        return block;
    void *larger = memcpy(malloc(size), block, room);
    free(block);
    return larger;
}

void *realloc(void *block, size_t size) {
    if (!block)
        return malloc(size);
    if (!size) {
        free(block);
        return NULL;
    }
    if (heap.mode == HEAP_FLAT || flat_heap_owns(block))
        return moved(block, size);
    if (heap.mode == HEAP_PLAIN)
        return checked(libc_realloc(block, size));
    uncount(block);
    return counted(libc_realloc(block, admit(size)), size);
}

void *memalign(size_t alignment, size_t size) {
    if (heap.mode != HEAP_COUNTED)
        return checked(libc_memalign(alignment, size));
    return counted(libc_memalign(alignment, admit(size)), size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    return memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    if (alignment < sizeof(void *) || (alignment & (alignment - 1)))
        return EINVAL;
    *block = memalign(alignment, size);
    return *block ? 0 : ENOMEM;
}
