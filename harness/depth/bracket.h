/* A bracket is the range of n between a run that passed and a larger one that did not. This module
 * finds the bracket, and picks the n that should narrow it most. */
#ifndef RECBENCH_DEPTH_BRACKET_H
#define RECBENCH_DEPTH_BRACKET_H

#include "depth/line_fit.h"

/* What a run must do to pass. */
struct pass_condition {
    unsigned long from_n; /* a run below this n never counts as failing */
    ending_fn *ended;
    size_t least_peak; /* 0 allows any peak */
};

/* The first n that does not pass is `lowest`, or `high`, or lies between them. */
struct bracket {
    const struct observation *low; /* the last run below `high` that passed, or NULL */
    unsigned long lowest;
    unsigned long high; /* the smallest n that was seen not to pass, or NONE */
};

/* The bracket points into `runs`. */
struct bracket bracket_of(struct observations runs, struct pass_condition condition);

static inline bool is_exact(struct bracket bracket) {
    return bracket.lowest == bracket.high;
}

enum { NO_GUESSES = 0 };

/* Returns the n to run next. That is where the line predicts the end of the stack, or else the
 * middle of the bracket. `guesses` counts the predictions that have been used for this bracket, and
 * starts at NO_GUESSES. The more there have been, the less the line is trusted. */
unsigned long next_in_bracket(struct bracket bracket, struct line_fit line, int *guesses);

#endif
