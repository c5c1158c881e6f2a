/* Ways to pick one run from a set of observations. If there is no such run, a function returns NULL
 * for a run and NONE for an n. NONE is larger than every n, so it can be used as an upper bound.
 *
 * A returned pointer points into the set, and is valid until a run is added to that. */
#ifndef RECBENCH_DEPTH_SELECT_RUNS_H
#define RECBENCH_DEPTH_SELECT_RUNS_H

#include "depth/observation.h"

/* Bounds on n that leave nothing out. */
#define FROM_ZERO 0UL
#define NO_UPPER_BOUND NONE

/* Picks runs by how they ended. `survived` and `is_fault` in results/vocabulary.h do so too. */
typedef bool ending_fn(enum status status);

bool completed(enum status status);
bool refused(enum status status);
bool overflowed(enum status status);
bool too_deep(enum status status); /* refused or overflowed */
bool any_ending(enum status status);

/* Of the runs that ended that way, the one with the smallest n. */
const struct observation *first_that(struct observations runs, ending_fn *ended);
unsigned long first_n_that(struct observations runs, ending_fn *ended);

/* The same, among the runs at `low` and above. */
const struct observation *first_from(struct observations runs, ending_fn *ended, unsigned long low);

/* Of the runs that ended that way, the one with the largest n. */
const struct observation *last_that(struct observations runs, ending_fn *ended);
unsigned long last_n_that(struct observations runs, ending_fn *ended);

/* The same, among the runs below `high`. */
const struct observation *last_below(struct observations runs, ending_fn *ended,
                                     unsigned long high);

/* Of the runs that ended that way, the one that took the most stack. */
const struct observation *deepest_that(struct observations runs, ending_fn *ended);

/* A failure is a run that says nothing about depth, such as a timeout. An overflow is not one.
 * Returns the first wrong value or crash if there is one, and otherwise the first other failure. */
const struct observation *first_failure(struct observations runs);

/* Of the runs at `top` and below that have a `doubt`, the one that was made first. */
const struct observation *first_doubted(struct observations runs, unsigned long top);

bool was_tried(struct observations runs, unsigned long n);

static inline unsigned long n_of(const struct observation *run) {
    return run ? run->n : NONE;
}

/* Whether a run took more than half of the room on any of its stacks. */
static inline bool fills_half(const struct observation *run) {
    return program_details_of(run).fills_half_a_stack ||
           2 * run->peak_stack + run->reserve > run->stack_bytes;
}

/* The same run, with the room that another stack would have left it. For a smaller stack the
 * difference wraps, and the unsigned sums still come out right. */
static inline struct observation with_stack_size(struct observation run, size_t stack_bytes) {
    size_t extra_bytes = stack_bytes - run.stack_bytes;
    run.headroom += extra_bytes;
    run.least_room += extra_bytes;
    run.stack_bytes = stack_bytes;
    return run;
}

#endif
