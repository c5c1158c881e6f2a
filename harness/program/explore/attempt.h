/* An attempt is all the runs that are made of one candidate, and the worst that they have shown. */
#ifndef RECBENCH_PROGRAM_EXPLORE_ATTEMPT_H
#define RECBENCH_PROGRAM_EXPLORE_ATTEMPT_H

#include "program/explore/candidate.h"

struct attempt {
    struct oracle *oracle;
    struct recursions earlier;
    enum patience patience;
    struct recursion found;

    /* The program's limit, if it has one, is at least `passed_n` and less than `stopped_n`. */
    unsigned long passed_n, stopped_n;
    size_t passed_peak;
    /* The least n that was rejected. `stopped_n` is lower if a smaller n ran out of time. */
    unsigned long rejected_n;
};

bool has_overflowed(const struct attempt *attempt);

/* The stack that the program needs for the shape's sample, with nothing repeated. */
size_t usual_peak(const struct attempt *attempt);

/* Makes a run, and keeps the worst that any run has shown. */
struct trial run_at(struct attempt *attempt, unsigned long n);

/* Returns the cycle of the recursion that took `peak` bytes at n. It is empty if there is none. */
struct sites cycle_at(const struct attempt *attempt, unsigned long n, size_t peak);

#endif
