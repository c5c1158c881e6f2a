#include "benchmark/worker/heap.h"

#include "benchmark/worker/other_stacks.h"
#include "benchmark/worker/run.h"
#include "benchmark/worker/stack_region.h"
#include "benchmark/worker/case_state.h"
#include "benchmark/worker/flat_heap.h"

#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* glibc's own allocator, under the names that it exports for this purpose. */
void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *block, size_t size) __asm__("__libc_realloc");
void *libc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void libc_free(void *block) __asm__("__libc_free");
static size_t (*libc_usable_size)(void *block);

/* Ends a counted block. Blocks from before the count have none, which the seal tells apart. */
struct trailer {
    size_t size;
    uintptr_t seal;
};

static struct {
    enum heap_mode mode;
    bool was_watched;
    size_t limit, live;
    struct heap_use use;
    void (*exhausted)(void);
} heap;

static void find_libc(void) {
    libc_usable_size = dlsym(RTLD_NEXT, "malloc_usable_size");
}

void heap_warm_up(void) {
    mpz_t number;
    mpz_init_set_ui(number, 1);
    mpz_mul_ui(number, number, 3);
    mpz_clear(number);
}

void heap_prepare(void) {
    find_libc();
    heap_warm_up();
}

void heap_use_one_arena(void) {
    mallopt(M_ARENA_MAX, 1);
}

void heap_on_exhaustion(void (*exhausted)(void)) {
    heap.exhausted = exhausted;
}

void heap_watch(enum heap_mode mode, size_t limit_bytes) {
    if (mode == HEAP_FLAT && !flat_heap_create())
        run_give_up("map a heap (is `ulimit -v` or `ulimit -d` too low?)");
    heap.limit = limit_bytes;
    heap.live = 0;
    heap.use = (struct heap_use){0};
    heap.mode = mode;
    heap.was_watched = true;
}

struct heap_use heap_stop_watching(void) {
    heap.mode = HEAP_PLAIN;
    return heap.use;
}

/* Whether the caller is on a stack that is being measured. If it is not, then the case has found
 * a way to another stack that other_stacks.h could not see. */
static inline bool on_measured_stack(void) {
    if (case_state.segments || stack_region_holds(__builtin_frame_address(0)))
        return true;
    other_stacks_note(OTHER_COROUTINE);
    return false;
}

/* The flat heap serves one thread only, and so needs no lock. */
static inline bool is_flat(void) {
    return heap.mode == HEAP_FLAT && on_measured_stack();
}

/* Atomic additions are slow, and needed only once the case has started a thread. */
static inline size_t add(size_t *counter, size_t amount) {
    return this_run->outcome.other_stack ? __atomic_add_fetch(counter, amount, __ATOMIC_RELAXED)
                                         : (*counter += amount);
}

static struct trailer *trailer_of(void *block) {
    return (struct trailer *)((char *)block + libc_usable_size(block)) - 1;
}

static uintptr_t seal_for(const void *block, size_t size) {
    return ~(uintptr_t)block ^ size;
}

static bool is_sealed(const void *block, const struct trailer *trailer) {
    return trailer->seal == seal_for(block, trailer->size);
}

static void uncount(void *block) {
    struct trailer *trailer = block ? trailer_of(block) : NULL;
    if (trailer && is_sealed(block, trailer)) {
        add(&heap.live, -trailer->size);
        *(volatile uintptr_t *)&trailer->seal = 0;
    }
}

/* The size to ask glibc for. */
static size_t admit(size_t size) {
    on_measured_stack();
    if (size > heap.limit || heap.live + size > heap.limit)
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
    size_t live = add(&heap.live, size);
    add(&heap.use.allocations, 1);
    if (live > heap.use.peak_bytes)
        heap.use.peak_bytes = live;
    return block;
}

/* Out of line, so that a timed or counted malloc pays for one comparison and no more. */
__attribute__((noinline)) static void *watched_malloc(size_t size) {
    if (heap.mode == HEAP_COUNTED)
        return counted(libc_malloc(admit(size)), size);
    return checked(is_flat() ? flat_heap_take(size) : libc_malloc(size));
}

void *malloc(size_t size) {
    return heap.mode == HEAP_PLAIN ? checked(libc_malloc(size)) : watched_malloc(size);
}

void *calloc(size_t count, size_t size) {
    size_t total;
    if (heap.mode == HEAP_PLAIN || __builtin_mul_overflow(count, size, &total))
        return checked(libc_calloc(count, size));
    if (heap.mode == HEAP_COUNTED)
        return counted(libc_calloc(1, admit(total)), total);
    return is_flat() ? memset(checked(flat_heap_take(total)), 0, total)
                     : checked(libc_calloc(count, size));
}

__attribute__((noinline)) static void watched_free(void *block) {
    if (flat_heap_owns(block)) {
        if (is_flat())
            flat_heap_give_back(block);
        return;
    }
    if (heap.mode == HEAP_COUNTED)
        uncount(block);
    libc_free(block);
}

void free(void *block) {
    if (!heap.was_watched)
        libc_free(block);
    else
        watched_free(block);
}

size_t malloc_usable_size(void *block) {
    if (flat_heap_owns(block))
        return flat_heap_room_in(block);
    if (!libc_usable_size)
        find_libc();
    if (!block)
        return 0;
    /* The caller may write to all of it, so the trailer must be left out. */
    return libc_usable_size(block) -
           (is_sealed(block, trailer_of(block)) ? sizeof(struct trailer) : 0);
}

/* Between the flat heap and glibc's, or within the flat one. */
static void *moved(void *block, size_t size) {
    size_t room = flat_heap_owns(block) ? flat_heap_room_in(block) : libc_usable_size(block);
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

void *valloc(size_t size) {
    return memalign((size_t)getpagesize(), size);
}

void *pvalloc(size_t size) {
    size_t page = (size_t)getpagesize();
    return memalign(page, size > SIZE_MAX - page ? SIZE_MAX : (size + page - 1) / page * page);
}
