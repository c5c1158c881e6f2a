/* Questions about a set of observations. Each returns NULL or NONE if there is no answer. */
#ifndef RECBENCH_EVIDENCE_H
#define RECBENCH_EVIDENCE_H

#include "model/record.h"

/* Picks observations by how they ended. */
typedef bool ending_fn(enum status status);
ending_fn completed, refused, overflowed, too_deep, any_ending;

/* The one with the smallest n from `low` up, or with the largest n below `high`. */
const struct observation *first_that(struct evidence evidence, ending_fn *ended, unsigned long low);
const struct observation *last_that(struct evidence evidence, ending_fn *ended, unsigned long high);

static inline unsigned long n_of(const struct observation *run) {
    return run ? run->n : NONE;
}

bool was_tried(struct evidence evidence, unsigned long n);

/* A wrong value or a crash if there is one; else the first run that showed nothing. */
const struct observation *first_failure(struct evidence evidence);

/* The first run whose stack may have gone deeper than was seen. */
const struct observation *first_unseen(struct evidence evidence);

/* The peaks of those runs from `low` to below `high`, by n, with the highest one for each n. The
 * caller frees `items`. */
struct points peaks_of(struct evidence evidence, ending_fn *ended, unsigned long low,
                       unsigned long high);

/* A run that has a `doubt`, or NULL. */
const struct observation *first_doubted(struct evidence evidence);

#endif
