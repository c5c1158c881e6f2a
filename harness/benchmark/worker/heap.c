/* A case calls malloc and its relatives, so their frames and instructions are part of its stored
 * figures. After any change here, run `make check TOLERANCE=0`. */
#include "benchmark/worker/heap.h"

#include "benchmark/worker/case_state.h"
#include "benchmark/worker/flat_heap.h"
#include "benchmark/worker/other_stacks.h"
#include "benchmark/worker/run.h"
#include "benchmark/worker/stack_region.h"

#include <dlfcn.h>
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* glibc exports its own allocator under these second names, for the use of a replacement. */
void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *block, size_t size) __asm__("__libc_realloc");
void *libc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void libc_free(void *block) __asm__("__libc_free");
/* This one has no second name, so it is looked up. */
static size_t (*libc_usable_size)(void *block);

/* A counted block ends with a trailer, which tells `free` how many bytes were asked for. A block
 * that was allocated before the count began has none, and the checksum tells the two apart. */
struct trailer {
    size_t size;
    uintptr_t checksum;
};

static struct {
    enum heap_mode mode;
    bool was_watched; /* so there may be counted or flat blocks, even in HEAP_PLAIN */
    size_t limit_bytes;
    size_t live_bytes;
    struct heap_use use;
    void (*on_exhaustion)(void);
} heap;

/* ---- Choosing the mode */

static void find_libc_usable_size(void) {
    libc_usable_size = dlsym(RTLD_NEXT, "malloc_usable_size");
}

void heap_warm_up(void) {
    mpz_t number;
    mpz_init_set_ui(number, 1);
    mpz_mul_ui(number, number, 3);
    mpz_clear(number);
}

void heap_prepare(void) {
    find_libc_usable_size();
    heap_warm_up();
}

void heap_use_one_arena(void) {
    mallopt(M_ARENA_MAX, 1);
}

void heap_on_exhaustion(void (*on_exhaustion)(void)) {
    heap.on_exhaustion = on_exhaustion;
}

void heap_watch(enum heap_mode mode, size_t limit_bytes) {
    if (mode == HEAP_FLAT && !flat_heap_create())
        run_give_up("map a heap (is `ulimit -v` or `ulimit -d` too low?)");
    heap.limit_bytes = limit_bytes;
    heap.live_bytes = 0;
    heap.use = (struct heap_use){0};
    heap.mode = mode;
    heap.was_watched = true;
}

struct heap_use heap_stop_watching(void) {
    heap.mode = HEAP_PLAIN;
    return heap.use;
}

/* Returns whether the caller is on the measured stack, or on one given to call_on_stack. If it is
 * not, then the case has changed stacks in some other way, and the outcome is told so. */
static inline bool check_callers_stack(void) {
    if (case_state.open_segments > 0 || stack_region_holds(__builtin_frame_address(0)))
        return true;
    other_stacks_note(OTHER_COROUTINE);
    return false;
}

/* The flat heap has no lock, so any other thread of the case gets its blocks from glibc. */
static inline bool can_use_flat_heap(void) {
    return heap.mode == HEAP_FLAT && check_callers_stack();
}

/* ---- Counting */

/* Returns the new value. An atomic addition is slow, so it is used only if the case may have
 * started a thread. */
static inline size_t add_to_counter(size_t *counter, size_t amount) {
    if (this_run->outcome.other_stack != OTHER_STACK_NONE)
        return __atomic_add_fetch(counter, amount, __ATOMIC_RELAXED);
    *counter += amount;
    return *counter;
}

/* Returns where the block's trailer is, or would be if it had one. */
static struct trailer *trailer_of(void *block) {
    char *end = (char *)block + libc_usable_size(block);
    return (struct trailer *)end - 1;
}

static uintptr_t checksum_of(const void *block, size_t size) {
    return ~(uintptr_t)block ^ size;
}

static bool is_valid_trailer(const void *block, const struct trailer *trailer) {
    return trailer->checksum == checksum_of(block, trailer->size);
}

/* Takes a block out of the count, if it is in it. */
static void uncount_block(void *block) {
    if (!block)
        return;
    struct trailer *trailer = trailer_of(block);
    if (!is_valid_trailer(block, trailer))
        return;
    /* In unsigned arithmetic, adding the negated size subtracts it. */
    add_to_counter(&heap.live_bytes, -trailer->size);
    /* glibc will reuse this memory, and the trailer must not pass for that of a later block. The
     * write is volatile, since a compiler may drop a write to a block that is about to be freed. */
    volatile uintptr_t *checksum = &trailer->checksum;
    *checksum = 0;
}

/* Ends the run if `size` more bytes would pass the limit. Otherwise it returns how many bytes to
 * ask glibc for, which includes the trailer. */
static size_t approve_request(size_t size) {
    check_callers_stack();
    /* The first comparison catches a size so large that the sum would wrap. */
    if (size > heap.limit_bytes || heap.live_bytes + size > heap.limit_bytes)
        heap.on_exhaustion();
    return size + sizeof(struct trailer);
}

/* Returns the block. If it is NULL and a run is in progress, this ends the run instead. */
static void *require_block(void *block) {
    if (!block && heap.on_exhaustion)
        heap.on_exhaustion();
    return block;
}

/* Adds a new block of glibc's to the count, and returns it. */
static void *count_block(void *block, size_t size) {
    require_block(block);
    struct trailer *trailer = trailer_of(block);
    *trailer = (struct trailer){.size = size, .checksum = checksum_of(block, size)};
    size_t live_bytes = add_to_counter(&heap.live_bytes, size);
    add_to_counter(&heap.use.allocations, 1);
    if (live_bytes > heap.use.peak_bytes)
        heap.use.peak_bytes = live_bytes;
    return block;
}

/* ---- The replacements for libc's functions */

/* Times and instructions are measured in HEAP_PLAIN. This function and watched_free are never
 * inlined, so that in that mode malloc and free cost little more than glibc's own. */
__attribute__((noinline)) static void *watched_malloc(size_t size) {
    if (heap.mode == HEAP_COUNTED) {
        size_t padded_size = approve_request(size);
        return count_block(libc_malloc(padded_size), size);
    }
    void *block = can_use_flat_heap() ? flat_heap_allocate(size) : libc_malloc(size);
    return require_block(block);
}

void *malloc(size_t size) {
    return heap.mode == HEAP_PLAIN ? require_block(libc_malloc(size)) : watched_malloc(size);
}

void *calloc(size_t count, size_t size) {
    /* If the product overflows, glibc is left to refuse it. */
    size_t total;
    if (heap.mode == HEAP_PLAIN || __builtin_mul_overflow(count, size, &total))
        return require_block(libc_calloc(count, size));
    if (heap.mode == HEAP_COUNTED) {
        size_t padded_size = approve_request(total);
        return count_block(libc_calloc(1, padded_size), total);
    }
    if (can_use_flat_heap()) {
        void *block = require_block(flat_heap_allocate(total));
        return memset(block, 0, total);
    }
    return require_block(libc_calloc(count, size));
}

__attribute__((noinline)) static void watched_free(void *block) {
    if (flat_heap_owns(block)) {
        /* A flat block that is freed by another thread, or after the call, is not reused. */
        if (can_use_flat_heap())
            flat_heap_free(block);
        return;
    }
    if (heap.mode == HEAP_COUNTED)
        uncount_block(block);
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
        return flat_heap_usable_size(block);
    /* A case's constructors run before heap_prepare. */
    if (!libc_usable_size)
        find_libc_usable_size();
    if (!block)
        return 0;
    size_t size = libc_usable_size(block);
    /* The caller may write to every byte that is reported, so the trailer is left out. */
    bool has_trailer = is_valid_trailer(block, trailer_of(block));
    size_t trailer_bytes = has_trailer ? sizeof(struct trailer) : 0;
    return size - trailer_bytes;
}

/* Does a realloc in which the old block or the new one may belong to the flat heap. */
static void *reallocate_by_copying(void *block, size_t size) {
    size_t old_size =
        flat_heap_owns(block) ? flat_heap_usable_size(block) : libc_usable_size(block);
    if (size <= old_size)
        return block;
    /* memcpy returns its destination. Using that saves realloc a register on every path. */
    void *larger = memcpy(malloc(size), block, old_size);
    free(block);
    return larger;
}

void *realloc(void *block, size_t size) {
    if (!block)
        return malloc(size);
    if (size == 0) {
        free(block);
        return NULL;
    }
    if (heap.mode == HEAP_FLAT || flat_heap_owns(block))
        return reallocate_by_copying(block, size);
    if (heap.mode == HEAP_PLAIN)
        return require_block(libc_realloc(block, size));
    uncount_block(block);
    size_t padded_size = approve_request(size);
    return count_block(libc_realloc(block, padded_size), size);
}

/* The flat heap cannot align a block, so an aligned block always comes from glibc. */
void *memalign(size_t alignment, size_t size) {
    if (heap.mode != HEAP_COUNTED)
        return require_block(libc_memalign(alignment, size));
    size_t padded_size = approve_request(size);
    return count_block(libc_memalign(alignment, padded_size), size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    return memalign(alignment, size);
}

static inline bool is_power_of_two(size_t number) {
    return (number & (number - 1)) == 0;
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    if (alignment < sizeof(void *) || !is_power_of_two(alignment))
        return EINVAL;
    *block = memalign(alignment, size);
    return *block ? 0 : ENOMEM;
}

void *valloc(size_t size) {
    return memalign((size_t)getpagesize(), size);
}

void *pvalloc(size_t size) {
    size_t page_bytes = (size_t)getpagesize();
    /* A size that is too large to round up stays too large, so the allocation fails. */
    size_t rounded_size = SIZE_MAX;
    if (size <= SIZE_MAX - page_bytes) {
        size_t pages = (size + page_bytes - 1) / page_bytes;
        rounded_size = pages * page_bytes;
    }
    return memalign(page_bytes, rounded_size);
}
