/* The growth class of a subject, from the runs that were made on a roomy stack. The judgement makes
 * no runs. It gives no class, and a cause, unless the runs clearly show one. */
#ifndef RECBENCH_DEPTH_GROWTH_CLASS_H
#define RECBENCH_DEPTH_GROWTH_CLASS_H

#include "depth/findings.h"

struct record judge_growth(struct case_name name, const struct findings *findings);

/* Takes a growth record. One without a class meets no expectation. */
bool grows_at_most(const struct record *record, enum growth_class expected);

/* The record keeps its points, and says what went wrong at which n, which may be NONE. */
struct record without_class(struct record record, enum status status, unsigned long n,
                            const char *cause);

#endif
