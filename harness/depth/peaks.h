/* The peak stack of a set of runs, as points that are sorted by n. Lines and curves are fitted to
 * these points. */
#ifndef RECBENCH_DEPTH_PEAKS_H
#define RECBENCH_DEPTH_PEAKS_H

#include "depth/select_runs.h"

enum {
    /* Two paths through one library call can differ by this much. It is all the noise that is left
     * in a run with a flat heap, which is an allocator of constant depth. */
    FLAT_HEAP_NOISE_BYTES = 48,
    /* Two paths through glibc's malloc can differ by this much. */
    NOISE_BYTES = 512,
    /* A peak that is this far below an earlier one has fallen. Noise cannot explain the gap. */
    FALL_BYTES = 2 * NOISE_BYTES,
};

/* Returns the peaks of the runs that ended that way, for n from `low` to below `high`. An n that
 * was run several times gets its highest peak. The caller frees `items`. */
struct points peaks_of(struct observations runs, ending_fn *ended, unsigned long low,
                       unsigned long high);

/* In bytes per level. A level is one step of n. */
double slope_between(struct point from, struct point to);

/* Three spans give two estimates of a power of n, so that one can check the other. */
enum { MOST_SPANS = 3 };

/* The far end of a curve, cut into spans. A span is a range over which n at least doubles. Spans
 * are numbered backwards: span 0 leads from ends[1] to ends[0], which is the last point.
 *
 * Each end holds the highest peak up to its n, so no span has a negative rise. */
struct spans {
    struct point ends[MOST_SPANS + 1];
    size_t count;
};

struct spans last_spans_of(struct points points);

/* In bytes. Returns 0 if there is no such span. */
double rise_over(const struct spans *spans, size_t span);

#endif
