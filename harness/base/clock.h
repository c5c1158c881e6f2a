/* Reads the time that has passed, and the CPU time that a process has used. */
#ifndef RECBENCH_BASE_CLOCK_H
#define RECBENCH_BASE_CLOCK_H

#include <stdint.h>
#include <sys/types.h>
#include <time.h>

enum { NS_IN_A_SECOND = 1000000000 };

/* Returns nanoseconds from an arbitrary start, on a clock that never goes back. */
static inline int64_t clock_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NS_IN_A_SECOND + now.tv_nsec;
}

static inline double seconds_since(int64_t start_ns) {
    return (double)(clock_ns() - start_ns) / NS_IN_A_SECOND;
}

/* Returns the CPU time of all threads of a process, or 0 if the process is gone. A pid of 0 means
 * the calling process. */
static inline double cpu_seconds_of(pid_t pid) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return 0;
    return (double)used.tv_sec + (double)used.tv_nsec / NS_IN_A_SECOND;
}

#endif
