/* A made-up subject, whose every run is known in advance. tests/test_properties.py uses it too. */
#ifndef RECBENCH_SIMULATION_H
#define RECBENCH_SIMULATION_H

#include "model/record.h"

enum depth_shape { FLAT, HALVING, SQUARE_ROOT, LINE, N_LOG_N, SQUARE, DOUBLING };

/* Every field may be left 0. */
struct recursion {
    unsigned long shape;                     /* an enum depth_shape */
    unsigned long stair_bytes, stair_levels; /* a frame, and how many levels share it */
    unsigned long base;                      /* bytes, before the first level */
    unsigned long scratch;                   /* bytes that it takes first, and then gives back */
    unsigned long onset;                     /* it recurses only from this n, ... */
    unsigned long period, phase;             /* ... and only where n % period is phase */
    unsigned long deepest;                   /* it never goes more levels deep than this */
    unsigned long limit, checks_late; /* it refuses n above the limit, after recursing or not */
    unsigned long hangs_from, runs_elsewhere;
    unsigned long range, exponential;
    unsigned long jitter; /* each run takes up to this many more bytes, by turns */
    double seconds_per_n_squared;
};

enum { SIMULATED_RESERVE = 4400 };

struct record simulate_growth(const struct recursion *recursion, unsigned long up_to);

/* `met` says whether `at_least` was, unless that is NONE. */
struct record simulate_threshold(const struct recursion *recursion, size_t stack_bytes,
                                 unsigned long up_to, unsigned long at_least, bool *met);

/* For Python: sets verdict, status, completes_at, refuses_at, overflows_at, tried_to and probes. */
void simulate_for_python(const struct recursion *recursion, size_t stack_bytes,
                         unsigned long answer[7]);

#endif
