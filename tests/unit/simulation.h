/* A made-up subject, whose every run is known in advance. tests/test_properties.py uses it too. */
#ifndef RECBENCH_SIMULATION_H
#define RECBENCH_SIMULATION_H

#include "depth/measures.h"

/* How the depth of the recursion depends on n. */
enum depth_shape { FLAT, HALVING, SQUARE_ROOT, LINE, N_LOG_N, SQUARE, DOUBLING };

/* How the subject behaves. Every field may be left 0, which turns it off. Python copies this layout
 * by position, so the order matters, and flags are unsigned long too. */
struct recursion {
    unsigned long shape; /* an enum depth_shape */
    unsigned long frame_bytes;
    unsigned long levels_per_frame;   /* more than 1 imitates inlining */
    unsigned long base;               /* bytes, before the first level */
    unsigned long scratch;            /* bytes that it takes first, and then gives back */
    unsigned long onset;              /* it recurses only from this n up */
    unsigned long period, phase;      /* it recurses only where n % period is phase */
    unsigned long deepest;            /* it never goes more levels deep than this */
    unsigned long cut;                /* above this n it does not recurse, and completes */
    unsigned long restart_period;     /* its depth starts again at each multiple of this */
    unsigned long odd_n, odd_bytes;   /* at this one n, it takes this many bytes more */
    unsigned long limit;              /* it refuses every n above this */
    unsigned long checks_late;        /* it recurses before it refuses */
    unsigned long hangs_from;         /* it times out from this n up */
    unsigned long runs_elsewhere;     /* it recurses on a stack that is not measured */
    unsigned long range, exponential; /* as in struct subject */
    unsigned long jitter;             /* each run takes up to this many more bytes, by turns */
    unsigned long has_jit, knows_stack_size, fails_when_called_twice;
    double seconds_per_n_squared;
    double time_base; /* a run takes a nanosecond times this to the power of n */
};

enum { SIMULATED_RESERVE = 4400 };

struct simulation {
    struct subject subject; /* first, so that a run can find its simulation */
    struct recursion recursion;
    /* What the runs have cost so far. */
    unsigned long runs, timeouts, largest_n;
    double seconds;
};

/* Sets up the subject of a simulation whose recursion has been filled in. The caller frees the
 * history. */
struct run_history simulation_open(struct simulation *simulation, size_t stack_bytes);

/* `simulation` may be NULL. Otherwise it gets the counts of what was run. */
struct record simulate_growth(const struct recursion *recursion, unsigned long up_to,
                              struct simulation *simulation);

/* `up_to` and `at_least` may be NONE. Unless `met` is NULL, it is set to whether `at_least` was
 * met. */
struct record simulate_threshold(const struct recursion *recursion, size_t stack_bytes,
                                 unsigned long up_to, unsigned long at_least, bool *met);

/* Finds a threshold for Python. The answer is its verdict, boundary, completes_at, refuses_at,
 * overflows_at, tried_to, run_count, safe_limit and peak_stack_bytes. */
void simulate_for_python(const struct recursion *recursion, size_t stack_bytes,
                         unsigned long answer[9]);

#endif
