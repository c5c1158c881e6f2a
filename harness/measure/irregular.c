#include "measure/irregular.h"

#include "analysis/growth.h"
#include "analysis/ladder.h"
#include "analysis/prediction.h"
#include "model/memory.h"

#include <math.h>
#include <stdlib.h>

/* Runs on other stacks may have shown an n that this search would step over. */
static void try_known_trouble(struct search *search, struct evidence elsewhere) {
    const struct findings *findings = &search->findings;
    for (size_t i = 0; i < elsewhere.count && search_is_open(search); i++) {
        struct observation run = elsewhere.items[i];
        bool is_trouble =
            (overflowed(run.status) && run.stack_bytes >= findings->stack_bytes) ||
            is_fault(run.status) || run.unseen ||
            (survived(run.status) && run.peak_stack + run.reserve > findings->stack_bytes);
        if (is_trouble && run.n < n_of(first_that(findings->runs, overflowed, 0)) &&
            !was_tried(findings->runs, run.n) && !(run.unseen && first_unseen(findings->runs)))
            search_try(search, run.n);
    }
}

/* Code that recursed for only some n may do so again, deeper, at a larger n of the same kind. */
static void follow_spike(struct search *search) {
    const struct findings *findings = &search->findings;
    struct points points = peaks_of(findings->runs, survived, 0, NONE);
    unsigned long spike = highest_spike(points);
    free(points.items);
    unsigned long n = highest_like(spike, n_of(last_that(findings->runs, any_ending, NONE)));
    if (spike != NONE && search_is_open(search) && !search_has_overflowed(search) &&
        !was_tried(findings->runs, n))
        search_try(search, n);
}

/* The rungs are too far apart to find the top of a sawtooth. If it could matter on this stack, try
 * the n between them, around the highest peak so far. */
static void explore_sawtooth(struct search *search) {
    enum { STEPS_A_DOUBLING = 4, DOUBLINGS_EACH_WAY = 2 };
    const struct findings *findings = &search->findings;
    struct points points = peaks_of(findings->runs, completed, 0, NONE);
    struct point highest = {0};
    for (size_t i = 0; i < points.count; i++)
        highest = points.items[i].peak > highest.peak ? points.items[i] : highest;
    bool matters = peak_falls(points) && 4 * highest.peak > findings->stack_bytes;
    unsigned long top = points.count ? points.items[points.count - 1].n : 0;
    free(points.items);
    for (int step = -DOUBLINGS_EACH_WAY * STEPS_A_DOUBLING;
         step <= DOUBLINGS_EACH_WAY * STEPS_A_DOUBLING && matters && search_is_open(search) &&
         !search_has_overflowed(search);
         step++) {
        double n = ceil((double)highest.n * exp2((double)step / STEPS_A_DOUBLING));
        if (n < (double)top && !was_tried(findings->runs, (unsigned long)n))
            search_try(search, (unsigned long)n);
    }
}

void look_between_rungs(struct search *search) {
    const struct logbook *book = search->book;
    try_known_trouble(search, book->close_up);
    /* A copy, since each try adds to the logbook. */
    struct evidence earlier = {0};
    for (size_t i = 0; i < book->ordinary.count; i++)
        APPEND(earlier, book->ordinary.items[i]);
    try_known_trouble(search, earlier);
    free(earlier.items);
    follow_spike(search);
    explore_sawtooth(search);
}

void look_past_overflow(struct search *search) {
    struct findings *findings = &search->findings;
    struct shape shape = shape_of_survey(findings->runs);
    struct bracket bracket =
        bracket_of(findings->runs, survived, findings->goal.first_n, findings->slope);
    /* A library's scratch space also grows with n for a while, but by less than a frame a level. */
    bool is_line =
        findings->slope > 0
            ? fabs(bracket.slope / findings->slope - 1) < 0.1 ||
                  bracket.slope >= SMALLEST_FRAME_BYTES ||
                  2 * findings->slope * (double)bracket.high >= (double)findings->stack_bytes
            : shape.kind >= GROWTH_LINEAR && shape.slope >= SMALLEST_FRAME_BYTES;
    if (!search_is_open(search) || is_line || first_that(findings->runs, refused, 0) ||
        findings->goal.exponential)
        return;
    unsigned long boundary = n_of(first_that(findings->runs, overflowed, 0));
    for (unsigned long n = findings->goal.reach; n / 2 > boundary; n /= 2) {
        struct observation run = logbook_run(search->book, n, findings->stack_bytes);
        if (!is_evidence(run.status) && !is_fault(run.status))
            return;
        APPEND(findings->runs, run);
        if (!overflowed(run.status))
            return;
    }
}
