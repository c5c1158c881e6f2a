/* Describes the curve of peak stack against n: its class of growth, its line, and whether it is
 * irregular. Searches and verdicts all read a curve through this one description. */
#ifndef RECBENCH_DEPTH_CURVE_H
#define RECBENCH_DEPTH_CURVE_H

#include "depth/line_fit.h"

/* One rise may be a single extra call. A logarithm rises again and again. */
enum { RISES_OF_A_LOGARITHM = 2 };

/* depth/peaks.h says what a span is. */
struct curve {
    enum growth_class kind; /* GROWTH_NO_CLASS unless the peaks clearly show a class */
    struct line_fit line;   /* through the peaks that have not fallen */
    bool is_rising;         /* the last span rose by more than noise */
    size_t rising_spans;    /* how many of the last three spans did so */
    double last_slope;      /* over the last span if that rose, and otherwise 0 */
    bool fell;              /* some peak is more than FALL_BYTES below one at a smaller n */
    unsigned long spike;    /* an n that recursed where its neighbours did not, or NONE */
};

/* The curve of the runs that ended that way, for n from `low` to below `high`. */
struct curve curve_of(struct observations runs, ending_fn *ended, unsigned long low,
                      unsigned long high);

/* The curve of the runs that completed, below the first n that did not. */
struct curve curve_of_completed_runs(struct observations runs);

/* The points of that same curve. The caller frees `items`. */
struct points peaks_of_completed_runs(struct observations runs);

/* The curve of runs that were made with a flat heap. A far smaller rise counts in these. */
struct curve curve_of_low_noise_runs(struct observations low_noise_runs);

/* The curve of a program's recursion alone, over the runs that completed. It shows growth that
 * stays under another peak, such as that of start-up. Its kind is constant unless the depth rises.
 */
struct curve curve_of_recursion(struct observations runs);

#endif
