#include "analysis/verdict.h"

#include "analysis/evidence.h"
#include "analysis/growth.h"
#include "analysis/ladder.h"
#include "analysis/prediction.h"
#include "model/memory.h"

#include <stdlib.h>

enum { PAST_A_REFUSAL = 10 };

static struct shape shape_from(struct evidence runs, unsigned long low) {
    struct points points = peaks_of(runs, survived, low, NONE);
    struct shape shape = shape_of(points, USUAL_NOISE_BYTES);
    free(points.items);
    return shape;
}

bool must_go_further(const struct findings *findings) {
    const struct goal *goal = &findings->goal;
    unsigned long top = n_of(last_that(findings->runs, any_ending, NONE));
    unsigned long refuses_at = n_of(first_that(findings->runs, refused, 0));
    if (refuses_at != NONE)
        return top / PAST_A_REFUSAL < refuses_at ||
               shape_from(findings->runs, refuses_at).is_rising;
    if (goal->is_fixed)
        return false;
    if (goal->exponential)
        return findings->slope > 0;
    struct shape shape = shape_from(findings->runs, 1);
    /* A line so gentle that it has not yet risen above the noise. */
    if (!shape.is_rising)
        return findings->slope > 0 && shape.slope > findings->slope / 2;
    return shape.kind == GROWTH_NO_CLASS || shape.kind >= GROWTH_LINEAR ||
           (shape.kind == GROWTH_SUBLINEAR && !goal->has_range) ||
           (!shape.is_settled && top / FURTHEST_LOOK < goal->reach);
}

bool races_a_compiler(struct evidence runs) {
    const struct observation *overflow = first_that(runs, overflowed, 0);
    return overflow && overflow->has_jit;
}

bool runs_disagree(struct evidence runs) {
    if (races_a_compiler(runs))
        return true;
    bool has_overflow = first_that(runs, overflowed, 0);
    for (size_t i = 0; i < runs.count; i++)
        for (size_t k = 0; k < runs.count; k++) {
            const struct observation *a = &runs.items[i], *b = &runs.items[k];
            if (a->n != b->n || !is_evidence(a->status) || !is_evidence(b->status))
                continue;
            if (a->status != b->status || (has_overflow && survived(a->status) &&
                                           a->peak_stack > b->peak_stack + STEADY_NOISE_BYTES))
                return true;
        }
    return false;
}

bool is_trusted(struct evidence runs, unsigned long n) {
    size_t count = 0, least_room = SIZE_MAX, most_room = 0;
    for (const struct observation *run = runs.items; run < runs.items + runs.count; run++) {
        if (run->n != n)
            continue;
        if (!completed(run->status))
            return false;
        count++;
        least_room = run->headroom < least_room ? run->headroom : least_room;
        most_room = run->headroom > most_room ? run->headroom : most_room;
    }
    return count >= TRUSTED_RUNS && least_room >= 2 * (most_room - least_room);
}

static unsigned long safely_completes_at(struct evidence runs, unsigned long boundary) {
    const struct observation *run = last_that(runs, completed, boundary);
    if (!runs_disagree(runs))
        return n_of(run);
    if (races_a_compiler(runs))
        return n_of(last_that(runs, completed, boundary / 2 + 1));
    while (run && !is_trusted(runs, run->n) && run->n > boundary / 2)
        run = last_that(runs, completed, run->n);
    return n_of(run);
}

static void note_extremes(struct record *record, struct evidence runs) {
    struct threshold *threshold = &record->threshold;
    const struct observation *boundary = first_that(runs, too_deep, 0);
    threshold->completes_at = safely_completes_at(runs, n_of(boundary));
    threshold->refuses_at = n_of(first_that(runs, refused, 0));
    threshold->overflows_at = n_of(first_that(runs, overflowed, 0));
    threshold->tried_to = n_of(last_that(runs, any_ending, NONE));
    threshold->limited_by = boundary ? boundary->status : STATUS_OK;
    threshold->probes = runs.count;
    for (const struct observation *run = runs.items; run < runs.items + runs.count; run++)
        if (survived(run->status) &&
            (record->peak_stack_bytes == NONE || run->peak_stack > record->peak_stack_bytes)) {
            record->peak_stack_bytes = run->peak_stack;
            threshold->reserve_bytes = run->reserve;
            threshold->own_stack_bytes = run->own_stack_bytes ? run->own_stack_bytes : NONE;
        }
}

static bool fills_half(const struct observation *run) {
    return survived(run->status) &&
           (run->fills_half_a_stack || 2 * run->peak_stack + run->reserve > run->stack_bytes);
}

/* One stack's fall can lie hidden under another's peak. */
static bool stops_filling_half(struct evidence runs, const struct observation *run) {
    for (const struct observation *later = runs.items; later < runs.items + runs.count; later++)
        if (run->fills_half_a_stack && !later->fills_half_a_stack && later->n / 2 >= run->n &&
            later->status == run->status)
            return true;
    return false;
}

/* Samples can miss the top of a sawtooth, so they need a wide margin. Returns the doubt, or NULL.
 */
static const char *high_sawtooth(struct evidence runs) {
    struct points completions = peaks_of(runs, completed, 0, NONE);
    struct points refusals = peaks_of(runs, refused, 0, NONE);
    bool fell = peak_falls(completions) || peak_falls(refusals);
    free(completions.items);
    free(refusals.items);
    size_t highest = 0;
    for (const struct observation *run = runs.items; run < runs.items + runs.count; run++)
        if (fills_half(run) && run->peak_stack > highest && (fell || stops_filling_half(runs, run)))
            highest = run->peak_stack;
    return !highest
               ? NULL
               : lasting_text("its stack rises and falls with n, up to %s, so an n that was not "
                              "tried may overflow",
                              size_text((double)highest).chars);
}

static const char *failure_text(const struct observation *run) {
    const char *what = run->status == STATUS_TIMEOUT         ? "passed --timeout"
                       : run->status == STATUS_OUT_OF_MEMORY ? "ran out of memory"
                                                             : "showed nothing";
    return lasting_text("the run at n = %s %s%s%s", count_text(run->n).chars, what,
                        run->cause ? ": " : "", run->cause ? run->cause : "");
}

/* Sets `stopped_by`, and returns why the search ended before it was done, or NULL. */
static const char *interruption(struct threshold *threshold, const struct findings *findings) {
    const struct observation *failure = first_failure(findings->runs);
    if (failure) {
        threshold->stopped_by = failure->status == STATUS_TIMEOUT         ? STOP_TIME
                                : failure->status == STATUS_OUT_OF_MEMORY ? STOP_MEMORY
                                                                          : STOP_NO_EVIDENCE;
        return failure_text(failure);
    }
    threshold->stopped_by = findings->skipped_for;
    if (findings->skipped_for == STOP_NONE)
        return NULL;
    if (findings->skipped_for == STOP_PLAN)
        return "runs that fill this stack are slow, so they were left out";
    return findings->goal.exponential
               ? "its time is exponential, so no run near the boundary would finish"
               : lasting_text("a run at n = %s would take longer than --timeout",
                              count_text(findings->skipped_n).chars);
}

/* Why runs with no overflow among them fall short of a safe verdict, or NULL. */
static const char *doubt_about(const struct record *record, const struct findings *findings) {
    const struct threshold *threshold = &record->threshold;
    if (threshold->tried_to == NONE || threshold->tried_to < findings->goal.reach ||
        !is_covered(findings->runs, findings->goal.first_n, threshold->tried_to) ||
        !has_both_parities_at(findings->runs, findings->goal.first_n, threshold->tried_to))
        return "the runs do not cover the reach";
    if (must_go_further(findings))
        return lasting_text("its stack is still growing at n = %s",
                            count_text(threshold->tried_to).chars);
    if (first_doubted(findings->runs))
        return first_doubted(findings->runs)->doubt;
    if (threshold->completes_at == NONE)
        return "it refuses even the smallest n";
    return high_sawtooth(findings->runs);
}

/* Why a run that completed, at n or below, may have overflowed all the same; or NULL. */
static const char *blind_spot_up_to(struct evidence runs, unsigned long n) {
    for (const struct observation *run = runs.items; run < runs.items + runs.count; run++)
        if (run->n <= n && completed(run->status) && (run->unseen || run->doubt))
            return run->unseen ?: run->doubt;
    return NULL;
}

static void pin_status(struct record *record, const struct findings *findings, bool was_cut_short) {
    struct threshold *threshold = &record->threshold;
    struct bracket bracket =
        bracket_of(findings->runs, completed, findings->goal.first_n, findings->slope);
    struct shape shape = shape_of_survey(findings->runs);
    bool is_line = bracket.slope > 0 && (findings->slope > 0 || shape.kind >= GROWTH_LINEAR);
    if (bracket.high == NONE && !(was_cut_short && is_line))
        record->status = STATUS_NONE;
    else if (runs_disagree(findings->runs) || first_that(findings->runs, completed, bracket.high))
        record->status = STATUS_IRREGULAR;
    else
        record->status = is_pinned(&bracket) ? STATUS_EXACT : STATUS_TOO_SLOW;

    if (record->status == STATUS_TOO_SLOW && is_line && shape.kind != GROWTH_SUPERLINEAR &&
        threshold->stopped_by != STOP_NO_EVIDENCE && can_be_extended(&bracket)) {
        unsigned long estimate = predicted_n(&bracket, findings->stack_bytes);
        threshold->estimated_at = estimate < bracket.high ? estimate : NONE;
    }
    if (record->status == STATUS_NONE) {
        threshold->still_growing = !needs_close_up(shape) && shape.kind != GROWTH_CONSTANT;
        if (!was_cut_short)
            threshold->stopped_by = STOP_REACH;
    }
}

struct record judge_threshold(struct case_name name, const struct findings *findings) {
    struct record record = record_new(name, MEASURE_THRESHOLD, STATUS_NONE);
    struct threshold *threshold = &record.threshold;
    record.stack_limit_bytes = findings->stack_bytes;
    threshold->reach = findings->goal.reach;
    note_extremes(&record, findings->runs);
    const char *cut_short = interruption(threshold, findings);
    const struct observation *fault = first_that(findings->runs, is_fault, 0);
    const struct observation *unseen = first_unseen(findings->runs);
    pin_status(&record, findings, cut_short != NULL);

    if (threshold->overflows_at != NONE) {
        threshold->verdict = VERDICT_OVERFLOWS;
        /* Runs that seemed to complete may have overflowed a stack that was not watched. */
        const char *hidden = blind_spot_up_to(findings->runs, threshold->completes_at);
        if (threshold->completes_at != NONE && !hidden)
            threshold->safe_limit = threshold->completes_at / 2;
        record.cause = cut_short ?: first_that(findings->runs, overflowed, 0)->cause ?: hidden;
    } else if (unseen) {
        threshold->stopped_by = STOP_NO_EVIDENCE;
        record.cause = unseen->unseen;
    } else if (!(record.cause = cut_short ? cut_short : doubt_about(&record, findings))) {
        const struct observation *refusal = first_that(findings->runs, refused, 0);
        threshold->verdict = refusal ? VERDICT_REFUSES : VERDICT_FITS;
        record.cause = refusal ? refusal->cause : NULL;
    }
    /* A crash on a stack that was not seen may well be that stack's overflow. */
    if (fault && !(fault->unseen && fault->status == STATUS_CRASHED)) {
        record.status = fault->status;
        record.failed_at = fault->n;
        record.cause = fault->cause;
    }
    return record;
}

static const char *doubt_up_to(struct evidence all, unsigned long n) {
    struct evidence runs = {0};
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].n <= n)
            APPEND(runs, all.items[i]);
    const char *doubt = blind_spot_up_to(runs, n) ?: high_sawtooth(runs);
    free(runs.items);
    return doubt;
}

const char *shortfall_from(const struct findings *findings, unsigned long n) {
    const struct observation *failure = first_failure(findings->runs);
    const struct observation *deep = first_that(findings->runs, too_deep, 0);
    if (n_of(deep) < n_of(failure))
        failure = deep;
    if (failure && failure->n <= n)
        return lasting_text("got %s at n = %s", status_names[failure->status],
                            count_text(failure->n).chars);
    if (deep && runs_disagree(findings->runs) &&
        safely_completes_at(findings->runs, deep->n) + 1 <= n)
        return "its runs disagree that near the boundary";
    if (!was_tried(findings->runs, n) || !is_covered(findings->runs, findings->goal.first_n, n))
        return "the runs did not get that far";
    return doubt_up_to(findings->runs, n);
}
