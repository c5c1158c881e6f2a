/* The one clock behind every time and every limit. */
#ifndef RECBENCH_CLOCK_H
#define RECBENCH_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline int64_t clock_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline double seconds_since(int64_t start_ns) {
    return (double)(clock_ns() - start_ns) / 1e9;
}

#endif
