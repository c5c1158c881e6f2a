/* Counts, sizes, and the limits that a run is held to. */
#ifndef RECBENCH_BASE_LIMITS_H
#define RECBENCH_BASE_LIMITS_H

#include <limits.h>
#include <stddef.h>

/* Stands for an n or a count that there is none of. It is above every real one. */
#define NONE ULONG_MAX

/* The largest integer that a results document can hold. */
#define LARGEST_N ((unsigned long)LONG_MAX)

/* Like strcmp, for two counts. */
static inline int count_order(unsigned long a, unsigned long b) {
    if (a == b)
        return 0;
    return a < b ? -1 : 1;
}

struct limits {
    size_t stack_bytes, memory_bytes;
    double seconds; /* of CPU time */
};

enum { USUAL_STACK_BYTES = 8 << 20 };
#define USUAL_LIMITS ((struct limits){USUAL_STACK_BYTES, 2UL << 30, 10})

/* No size that an option takes is larger. */
#define LARGEST_SIZE_BYTES (1UL << 40)

/* A program's stack may be this. */
#define UNLIMITED_STACK NONE

static inline size_t most_resident_bytes(struct limits limits) {
    return limits.memory_bytes + (limits.stack_bytes == UNLIMITED_STACK ? 0 : limits.stack_bytes);
}

/* A list of n, or of sizes in bytes. */
struct sizes {
    unsigned long *items;
    size_t count;
};

#endif
