#include "benchmark/worker/stack_region.h"

#include "benchmark/worker/run.h"

#include <sys/mman.h>
#include <sys/resource.h>

#define GUARD_START (STACK_FLOOR - ((uintptr_t)60 << 30))

enum { LARGEST_SIGNAL_FRAME = 32 * 1024 };

static size_t mapped_bytes;

char *stack_region_map(size_t bytes) {
    char *floor = (char *)STACK_FLOOR; /* NOLINT(performance-no-int-to-ptr) */
    if (mapped_bytes)
        munmap(floor, mapped_bytes);
    mapped_bytes = bytes;
    if (mmap(floor, bytes, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0) != floor)
        run_give_up("map a stack (is `ulimit -v` or `ulimit -d` too low?)");
    /* Or one touch would make many pages look used. */
    madvise(floor, bytes, MADV_NOHUGEPAGE);
    return floor;
}

void stack_region_grow_on_demand(void) {
    enum { FIRST_BYTES = 128 * 1024 }; /* as the kernel gives a new program */
    char *floor = (char *)STACK_FLOOR; /* NOLINT(performance-no-int-to-ptr) */
    char *start = floor + (mapped_bytes - FIRST_BYTES) / FIRST_BYTES * FIRST_BYTES;
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = limit.rlim_max;
    if (setrlimit(RLIMIT_STACK, &limit) != 0 || munmap(floor, mapped_bytes) != 0 ||
        mmap(start, (size_t)(floor + mapped_bytes - start), PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_GROWSDOWN | MAP_FIXED, -1, 0) != start)
        run_give_up("map a stack that grows");
}

bool stack_region_holds(const void *address) {
    return (uintptr_t)address - STACK_FLOOR < mapped_bytes;
}

bool stack_region_overflowed(uintptr_t address, uintptr_t stack_pointer) {
    if (!address)
        return stack_pointer >= GUARD_START && stack_pointer < STACK_FLOOR + LARGEST_SIGNAL_FRAME;
    return address >= GUARD_START && address < STACK_FLOOR;
}
