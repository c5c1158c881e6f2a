/* Tells the class of a curve of peak stack against n, from how it behaves at its far end. */
#ifndef RECBENCH_SHAPE_H
#define RECBENCH_SHAPE_H

#include "model/record.h"

enum {
    /* Two paths through one library call can differ by this much, ... */
    STEADY_NOISE_BYTES = 48,
    /* ... and two paths through glibc's malloc by this much. */
    USUAL_NOISE_BYTES = 512,
};

struct shape {
    enum growth_class kind; /* the best reading; none if it has only just started to rise */
    bool is_settled;        /* larger n are not needed to be sure of it */
    bool is_rising;         /* by more than the noise, over the last span */
    bool fell;              /* somewhere as n rose, and not merely between odd and even n */
    unsigned long total_rise, highest_peak;
    double slope; /* over the last span */
    unsigned long from_n, to_n;
};

/* `points` are in order of n. */
struct shape shape_of(struct points points, unsigned long noise_bytes);

/* Whether some peak is lower, by more than noise could explain, than one at a smaller n. */
bool peak_falls(struct points points);

/* The n of the highest peak that towers over both its neighbours and has room for a frame a level,
 * or NONE. The code then recurses for only some n. */
unsigned long highest_spike(struct points points);

#endif
