/* The growth class, from the runs on a roomy stack. */
#ifndef RECBENCH_DEPTH_GROWTH_CLASS_H
#define RECBENCH_DEPTH_GROWTH_CLASS_H

#include "depth/curve.h"
#include "depth/findings.h"

/* Below this n, a line can rise by less than noise, and its stairs can look like a curve. */
enum { SHORT_CURVE_N = 256 };

/* Of the completed runs below the first that was not. */
struct curve curve_of_completed_runs(struct observations runs);

struct record judge_growth(struct case_name name, const struct findings *findings);

/* A record without a class meets no expectation. */
bool grows_at_most(const struct record *growth, enum growth_class expected);

#endif
