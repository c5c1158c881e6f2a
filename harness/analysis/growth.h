/* The growth class, from two sets of runs on a roomy stack.
 *
 * The survey is of ordinary runs, out to the reach. The close-up is of a few small n, with an
 * allocator of constant depth: it sees growth that malloc would blur, and gives an exact slope. */
#ifndef RECBENCH_GROWTH_H
#define RECBENCH_GROWTH_H

#include "analysis/goal.h"
#include "analysis/shape.h"

/* Both are of the completed runs below the first that was not. */
struct shape shape_of_survey(struct evidence survey);
struct shape shape_of_close_up(struct evidence close_up);

/* The next n of a close-up, or NONE. A `longer` one goes on until its shape is settled. */
unsigned long next_close_up_n(struct evidence close_up, const struct goal *goal, bool longer);

/* Whether the survey shows so little growth that the close-up must tell its class. */
bool needs_close_up(struct shape survey);

/* The next n of a survey, or NONE. */
unsigned long next_survey_n(struct evidence survey, const struct goal *goal);

struct record judge_growth(struct case_name name, struct evidence survey, struct evidence close_up);

/* The first of `others` that took more stack than the record's class allows, or NULL. */
const struct observation *contradiction_of(const struct record *growth, struct evidence others);

/* Takes the class away from a record that this run contradicts. */
void withdraw_class(struct record *growth, const struct observation *contradiction);

/* A record without a class meets no expectation. */
bool grows_at_most(const struct record *growth, enum growth_class expected);

#endif
