/* The curve of peak stack against n: the one line fit, and the one classifier of growth. */
#ifndef RECBENCH_DEPTH_CURVE_H
#define RECBENCH_DEPTH_CURVE_H

#include "depth/select_runs.h"

enum {
    /* Two paths through one library call can differ by this much, ... */
    FLAT_HEAP_NOISE_BYTES = 48,
    /* ... and two paths through glibc's malloc by this much. */
    NOISE_BYTES = 512,
    /* A peak that is this far below an earlier one has fallen. */
    FALL_BYTES = 2 * NOISE_BYTES,
    /* Inlining makes growth a staircase, with up to this many levels in one frame. */
    MOST_LEVELS_PER_FRAME = 10,
};

/* A line through the far end of a curve. */
struct line_fit {
    bool holds;          /* the peaks there rise, and all lie on it */
    double slope;        /* bytes a level */
    double above, below; /* how far other peaks lie from it, when it runs through the last one */
    unsigned long from_n, to_n; /* of the peaks that it was fitted to */
    unsigned long last_peak;
};

struct curve {
    enum growth_class kind; /* none unless the peaks clearly show one */
    struct line_fit line;   /* through the peaks that are the highest so far */
    bool is_rising;         /* by more than noise, since n was half its last value */
    size_t rising_spans; /* the same for that span and the two before it: how many of them rose */
    double last_slope;   /* over that span, if it rose; else 0 */
    bool fell;           /* somewhere, as n rose */
    unsigned long spike; /* an n that recursed where its neighbours did not, or NONE */
};

/* The peaks of those runs from `low` to below `high`, by n, with the highest one for each n. The
 * caller frees `items`. */
struct points peaks_of(struct observations runs, ending_fn *ended, unsigned long low,
                       unsigned long high);

/* The curve of the same peaks. */
struct curve curve_of(struct observations runs, ending_fn *ended, unsigned long low,
                      unsigned long high);

/* The curve of the completed runs among the low-noise runs. */
struct curve curve_of_low_noise_runs(struct observations low_noise_runs);

/* Whether it is a line that a recursion could make. A library's scratch space can also grow in step
 * with n for a while, but by less than a byte a level. */
static inline bool is_a_recursion(struct line_fit line) {
    return line.holds && line.slope >= 1;
}

#endif
