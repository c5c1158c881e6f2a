#include "benchmark/worker/stack_region.h"

#include "benchmark/worker/run.h"

#include <sys/mman.h>
#include <sys/resource.h>

#define GUARD_BYTES ((uintptr_t)60 << 30)
#define GUARD_START (STACK_FLOOR - GUARD_BYTES)

enum {
    LARGEST_SIGNAL_FRAME_BYTES = 32 * 1024,
    /* The kernel maps this much of a new program's stack before the program starts. */
    INITIAL_STACK_BYTES = 128 * 1024,
};

static char *const floor_address = (char *)STACK_FLOOR; /* NOLINT(performance-no-int-to-ptr) */
static size_t mapped_bytes;

static bool map_at(char *start, size_t bytes, int extra_flags) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | extra_flags;
    return mmap(start, bytes, PROT_READ | PROT_WRITE, flags, -1, 0) == start;
}

char *stack_region_map(size_t bytes) {
    if (mapped_bytes > 0)
        munmap(floor_address, mapped_bytes);
    mapped_bytes = bytes;
    if (!map_at(floor_address, bytes, MAP_NORESERVE | MAP_FIXED_NOREPLACE))
        run_give_up("map a stack (is `ulimit -v` or `ulimit -d` too low?)");
    /* With huge pages, one write would make hundreds of pages look used. */
    madvise(floor_address, bytes, MADV_NOHUGEPAGE);
    return floor_address;
}

/* The kernel extends a stack only as far as RLIMIT_STACK allows. */
static bool raise_stack_limit(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = limit.rlim_max;
    return setrlimit(RLIMIT_STACK, &limit) == 0;
}

static bool map_only_the_top(void) {
    if (munmap(floor_address, mapped_bytes) != 0)
        return false;
    /* Rounding down makes the mapping start on a page boundary, whatever the size of a page. */
    size_t unmapped_bytes = mapped_bytes - INITIAL_STACK_BYTES;
    unmapped_bytes -= unmapped_bytes % INITIAL_STACK_BYTES;
    return map_at(floor_address + unmapped_bytes, mapped_bytes - unmapped_bytes,
                  MAP_STACK | MAP_GROWSDOWN | MAP_FIXED);
}

void stack_region_grow_on_demand(void) {
    if (!raise_stack_limit() || !map_only_the_top())
        run_give_up("map a stack that grows");
}

bool stack_region_holds(const void *address) {
    /* For an address below the floor, the offset wraps round to a huge number. */
    uintptr_t offset = (uintptr_t)address - STACK_FLOOR;
    return offset < mapped_bytes;
}

bool stack_region_guard_holds(uintptr_t address) {
    return GUARD_START <= address && address < STACK_FLOOR;
}

bool stack_region_is_nearly_full(uintptr_t stack_pointer) {
    return GUARD_START <= stack_pointer && stack_pointer < STACK_FLOOR + LARGEST_SIGNAL_FRAME_BYTES;
}
