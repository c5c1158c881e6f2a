/* The findings are all the runs of one search. The search fills them in, and a judgement rests on
 * nothing else. The functions here read them for both. */
#ifndef RECBENCH_DEPTH_FINDINGS_H
#define RECBENCH_DEPTH_FINDINGS_H

#include "depth/bracket.h"
#include "depth/curve.h"
#include "depth/search_bounds.h"

/* The search owns the three lists of runs. */
struct findings {
    struct search_bounds bounds;
    size_t stack_bytes;
    struct observations runs; /* on a stack of that size */
    /* The first few trial sizes, perhaps on another stack. They show where a line leads. */
    struct observations pilot_runs;
    /* A few small n, run with a flat heap. They show growth that malloc's noise would hide. */
    struct observations low_noise_runs;
    /* For a program with input, a run just past --at-least. It shows whether the stack still grows
     * there. */
    struct observation past_at_least;

    /* If the search left out a run that it needed, these say why and at which n. */
    enum stop skipped_for;
    unsigned long skipped_n;
    bool time_explodes; /* the time of a run grows faster than any usual power of n */
};

/* The curve of the runs below `high` that survived, including the pilot runs. */
struct curve curve_below(const struct findings *findings, unsigned long high);

/* The condition that brackets the first n that does not complete. */
struct pass_condition must_complete(const struct findings *findings);

/* Whether the first overflow may come at another n in another run. */
bool boundary_moves(struct observations runs);

/* The largest n below a boundary that can be trusted to complete, or NONE. If the boundary moves,
 * only the runs up to half of it are trusted. */
unsigned long surely_completes_below(struct observations runs, unsigned long boundary);

/* The same, below the first n that was too deep. */
unsigned long surely_completes_at(struct observations runs);

/* The first wrong value or crash that is the code's own fault, or NULL. */
const struct observation *fault_in(struct observations runs);

/* Says why the search ended before it was done, and what to set. Returns NULL if it was not cut
 * short. The text is permanent. */
const char *why_cut_short(const struct findings *findings);

/* Describes the spike at n. The text is permanent. */
const char *spike_text(struct observations runs, unsigned long n);

/* Whether a cause, which may be NULL, came from spike_text. */
bool is_spike_text(const char *cause);

#endif
