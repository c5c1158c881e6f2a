/* Clocks. */
#ifndef RECBENCH_BASE_CLOCK_H
#define RECBENCH_BASE_CLOCK_H

#include <stdint.h>
#include <sys/types.h>
#include <time.h>

static inline int64_t clock_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline double seconds_since(int64_t start_ns) {
    return (double)(clock_ns() - start_ns) / 1e9;
}

/* The CPU time of all threads of a process, where 0 is this one. Returns 0 if it is gone. */
static inline double cpu_seconds_of(pid_t pid) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return 0;
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

#endif
