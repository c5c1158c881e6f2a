/* Counts, sizes, and the limits that a run is held to. */
#ifndef RECBENCH_BASE_LIMITS_H
#define RECBENCH_BASE_LIMITS_H

#include <limits.h>
#include <stddef.h>

/* NONE stands for an n or a count that is absent. It compares as larger than every real one. */
#define NONE ULONG_MAX

/* The largest integer that a results document can hold. */
#define LARGEST_N ((unsigned long)LONG_MAX)

/* Orders two counts as strcmp orders two strings. */
static inline int count_order(unsigned long a, unsigned long b) {
    if (a == b)
        return 0;
    return a < b ? -1 : 1;
}

/* What one run may use. */
struct limits {
    size_t stack_bytes;
    size_t memory_bytes; /* apart from the stack */
    double seconds;      /* of CPU time */
};

/* The limits that hold unless options change them. 8 MiB is Linux's usual stack. */
enum { USUAL_STACK_BYTES = 8 << 20 };
#define USUAL_LIMITS                                                                               \
    ((struct limits){.stack_bytes = USUAL_STACK_BYTES, .memory_bytes = 2UL << 30, .seconds = 10})

/* The largest size that an option accepts. */
#define LARGEST_SIZE_BYTES (1UL << 40)

/* A program may be given this as its `stack_bytes`. Its stack then counts against its memory. */
#define UNLIMITED_STACK NONE

/* Returns how much memory a run may occupy in all, with its stack. */
static inline size_t most_resident_bytes(struct limits limits) {
    if (limits.stack_bytes == UNLIMITED_STACK)
        return limits.memory_bytes;
    return limits.memory_bytes + limits.stack_bytes;
}

/* A list of n, or of sizes in bytes. */
struct sizes {
    unsigned long *items;
    size_t count;
};

#endif
