/* What a search on one stack has found, and all that its judgement rests on. */
#ifndef RECBENCH_DEPTH_FINDINGS_H
#define RECBENCH_DEPTH_FINDINGS_H

#include "depth/search_bounds.h"

struct findings {
    struct search_bounds bounds;
    size_t stack_bytes;
    struct observations runs;
    struct observations
        pilot_runs; /* the first trial sizes, on any stack, which show where a line leads */
    struct observations low_noise_runs; /* a few small n, with an allocator that adds no noise */
    struct observation past_at_least;   /* a stair past --at-least, for a program with input */
    /* Why it left out a run that it needed, if it did, and at which n. */
    enum stop skipped_for;
    unsigned long skipped_n;
    bool time_explodes;
};

#endif
