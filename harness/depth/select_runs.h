/* Ways to pick from a set of observations. Each returns NULL or NONE if there is no answer. */
#ifndef RECBENCH_DEPTH_SELECT_RUNS_H
#define RECBENCH_DEPTH_SELECT_RUNS_H

#include "depth/observation.h"

/* Picks observations by how they ended. */
typedef bool ending_fn(enum status status);
ending_fn completed, refused, overflowed, too_deep, any_ending;

/* The one with the smallest n from `low` up, or with the largest n below `high`. */
const struct observation *first_that(struct observations runs, ending_fn *ended, unsigned long low);
const struct observation *last_that(struct observations runs, ending_fn *ended, unsigned long high);

static inline unsigned long n_of(const struct observation *run) {
    return run ? run->n : NONE;
}

static inline bool fills_half(const struct observation *run) {
    return program_details_of(run).fills_half_a_stack ||
           2 * run->peak_stack + run->reserve > run->stack_bytes;
}

/* The same run, with the room that another stack would have left it. */
static inline struct observation with_stack_size(struct observation run, size_t stack_bytes) {
    run.headroom += stack_bytes - run.stack_bytes;
    run.least_room += stack_bytes - run.stack_bytes;
    run.stack_bytes = stack_bytes;
    return run;
}

bool was_tried(struct observations runs, unsigned long n);

/* A wrong value or a crash if there is one; else the first run that showed nothing. */
const struct observation *first_failure(struct observations runs);

/* The first run, up to `top`, that has a `doubt`. */
const struct observation *first_doubted(struct observations runs, unsigned long top);

/* Of the runs that ended that way, the one that took the most stack. */
const struct observation *deepest_that(struct observations runs, ending_fn *ended);

#endif
