/* Questions about a set of observations. Each returns NULL or NONE if there is no answer. */
#ifndef RECBENCH_EVIDENCE_H
#define RECBENCH_EVIDENCE_H

#include "results/record.h"

/* Picks observations by how they ended. */
typedef bool ending_fn(enum status status);
ending_fn completed, refused, overflowed, too_deep, any_ending;

/* The one with the smallest n from `low` up, or with the largest n below `high`. */
const struct observation *first_that(struct evidence evidence, ending_fn *ended, unsigned long low);
const struct observation *last_that(struct evidence evidence, ending_fn *ended, unsigned long high);

static inline unsigned long n_of(const struct observation *run) {
    return run ? run->n : NONE;
}

static inline bool fills_half(const struct observation *run) {
    return run->fills_half_a_stack || 2 * run->peak_stack + run->reserve > run->stack_bytes;
}

/* The same run, with the room that another stack would have left it. */
static inline struct observation as_if_on(struct observation run, size_t stack_bytes) {
    run.headroom += stack_bytes - run.stack_bytes;
    run.least_room += stack_bytes - run.stack_bytes;
    run.stack_bytes = stack_bytes;
    return run;
}

bool was_tried(struct evidence evidence, unsigned long n);

/* A wrong value or a crash if there is one; else the first run that showed nothing. */
const struct observation *first_failure(struct evidence evidence);

/* The first run, up to `top`, that has a `doubt`. */
const struct observation *first_doubted(struct evidence evidence, unsigned long top);

/* Of the runs that ended that way, the one that took the most stack. */
const struct observation *deepest_that(struct evidence evidence, ending_fn *ended);

#endif
