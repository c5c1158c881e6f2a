/* A made-up subject, whose every run is known in advance. tests/test_properties.py uses it too. */
#ifndef RECBENCH_SIMULATION_H
#define RECBENCH_SIMULATION_H

#include "depth/measures.h"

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
    unsigned long cut;                       /* above this n it does not recurse, and completes */
    unsigned long tooth;                     /* its depth starts again at each multiple of this */
    unsigned long odd_n, odd_bytes;          /* at this one n, it takes this many bytes more */
    unsigned long limit, checks_late; /* it refuses n above the limit, after recursing or not */
    unsigned long hangs_from, runs_elsewhere;
    unsigned long range, exponential;
    unsigned long jitter; /* each run takes up to this many more bytes, by turns */
    unsigned long has_jit, knows_stack_size, fails_when_called_twice;
    double seconds_per_n_squared;
    double time_base; /* a run takes a nanosecond times this to the power of n */
};

enum { SIMULATED_RESERVE = 4400 };

struct simulation {
    struct subject subject;
    struct recursion recursion;
    unsigned long runs, timeouts, largest_n;
    double seconds;
};

struct run_history simulation_open(struct simulation *simulation, size_t stack_bytes);

/* `simulation` may be NULL. Otherwise it gets the counts of what was run. */
struct record simulate_growth(const struct recursion *recursion, unsigned long up_to,
                              struct simulation *simulation);

/* `met` says whether `at_least` was, unless that is NONE. */
struct record simulate_threshold(const struct recursion *recursion, size_t stack_bytes,
                                 unsigned long up_to, unsigned long at_least, bool *met);

/* For Python: sets verdict, status (the boundary), completes_at, refuses_at, overflows_at,
 * tried_to, probes, safe_limit and the most stack that any run took. */
void simulate_for_python(const struct recursion *recursion, size_t stack_bytes,
                         unsigned long answer[9]);

#endif
