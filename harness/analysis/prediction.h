/* Guesses where a stack will run out, and what a run there will cost. A guess only picks the next
 * n to run: no verdict rests on one. */
#ifndef RECBENCH_PREDICTION_H
#define RECBENCH_PREDICTION_H

#include "analysis/evidence.h"

/* Frames come in whole words, each for a few levels. A fitted slope near such a fraction is that
 * fraction plus noise, and a million levels would multiply the noise. */
double likely_slope(double fitted);

/* Where a boundary lies: between a run that got through and one that did not. */
struct bracket {
    const struct observation *low; /* or NULL */
    unsigned long first_n, high;   /* `high` is NONE if nothing has failed yet */
    double slope;                  /* bytes a level near `low`, or 0 */
};

/* `passed` picks the runs that got through. `slope` is what is known from elsewhere, or 0. */
struct bracket bracket_of(struct evidence evidence, ending_fn *passed, unsigned long first_n,
                          double slope);

static inline bool is_pinned(const struct bracket *bracket) {
    return bracket->high == (bracket->low ? bracket->low->n + 1 : bracket->first_n);
}

/* The largest n that should get through. The bracket must have a slope. */
unsigned long predicted_n(const struct bracket *bracket, size_t stack_bytes);

/* A cheap n on the way to the prediction, which will refine it; or NONE once that is close. */
unsigned long approach_n(const struct bracket *bracket, size_t stack_bytes);

/* The next n to try for the exact boundary. `misses` counts the tries so far that did not pin it.
 */
unsigned long closing_n(const struct bracket *bracket, size_t stack_bytes, int *misses);

/* Whether the line may be extended to an estimate. A gentle one may be only the latest rise in a
 * library's scratch space, unless it accounts for the whole peak. */
bool can_be_extended(const struct bracket *bracket);

/* Whether the stack rose steadily up to a boundary, and came close enough to its end to explain it.
 * If not, the run below the boundary may be one of a kind that does not recurse. */
bool is_explained(const struct bracket *bracket, struct evidence evidence);

double forecast_seconds(struct evidence evidence, unsigned long n);

#endif
