/* The one bracketing search: picks the next n between a run that got through and one that did not.
 */
#ifndef RECBENCH_DEPTH_BRACKET_H
#define RECBENCH_DEPTH_BRACKET_H

#include "depth/curve.h"

/* What it means to get through: from this n up, to end this way, with at least this peak. */
struct pass_condition {
    unsigned long from_n;
    ending_fn *ended;
    size_t least_peak;
};

struct bracket {
    const struct observation *low; /* the last run that got through, or NULL */
    unsigned long lowest, high;    /* the first failure is one of these, or between them */
};

/* `high` is NONE if nothing has failed yet. */
struct bracket bracket_of(struct observations runs, struct pass_condition condition);

static inline bool is_pinned(struct bracket bracket) {
    return bracket.lowest == bracket.high;
}

/* The last n on the line that fits in the room that a run has left. */
unsigned long end_of_line(struct line_fit line, unsigned long n, double room);

/* A secant step on the room left if the line holds, and otherwise the middle. `misses` starts at 0,
 * and counts the secant steps. */
unsigned long next_in_bracket(struct bracket bracket, struct line_fit line, int *misses);

#endif
