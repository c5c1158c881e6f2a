/* Turns the findings of a search into a threshold record: its figures, its boundary and its
 * verdict. The boundary lies between the n that complete and the first n that does not. */
#include "depth/verdict.h"

#include "depth/safety.h"
#include "results/warnings.h"

#include <math.h>

/* Fills in the figures that are read straight from the runs. */
static void summarise_runs(struct threshold *threshold, struct observations runs) {
    const struct observation *first_too_deep = first_that(runs, too_deep);
    threshold->completes_at = surely_completes_at(runs);
    threshold->refuses_at = first_n_that(runs, refused);
    threshold->overflows_at = first_n_that(runs, overflowed);
    threshold->tried_to = last_n_that(runs, any_ending);
    threshold->limited_by = first_too_deep ? first_too_deep->status : STATUS_OK;
    threshold->run_count = runs.count;
    threshold->varies = boundary_moves(runs);

    const struct observation *deepest = deepest_that(runs, survived);
    if (!deepest)
        return;
    threshold->peak_stack_bytes = deepest->peak_stack;
    threshold->reserve_bytes = deepest->reserve;
    threshold->varies |= deepest->has_jit;
    size_t own_stack_bytes = program_details_of(deepest).own_stack_bytes;
    if (own_stack_bytes && !deepest->has_unseen_stack)
        threshold->own_stack_bytes = own_stack_bytes;
}

static enum stop what_stopped_the_search(const struct findings *findings) {
    const struct observation *failure = first_failure(findings->runs);
    if (!failure)
        return findings->skipped_for;
    if (failure->status == STATUS_TIMEOUT)
        return STOP_TIME;
    if (failure->status == STATUS_OUT_OF_MEMORY)
        return STOP_MEMORY;
    return STOP_NO_EVIDENCE;
}

/* Where time explodes, the n that finish are too small for a line to be fitted. If a larger n was
 * too deep, the stack does keep growing, and the low-noise runs give its slope. */
static struct line_fit line_to_boundary(const struct findings *findings, struct curve curve,
                                        struct bracket bracket) {
    if (curve.line.holds || !findings->time_explodes || bracket.high == NONE)
        return curve.line;
    double slope = curve_of_low_noise_runs(findings->low_noise_runs).last_slope;
    return (struct line_fit){.holds = true, .slope = slope};
}

static enum boundary kind_of_boundary(struct observations runs, struct bracket bracket,
                                      bool can_estimate) {
    if (bracket.high == NONE && !can_estimate)
        return BOUNDARY_NONE;
    bool larger_n_completed = first_from(runs, completed, bracket.high) != NULL;
    if (larger_n_completed || boundary_moves(runs))
        return BOUNDARY_IRREGULAR;
    return is_exact(bracket) ? BOUNDARY_EXACT : BOUNDARY_TOO_SLOW;
}

/* Code that checks how much stack it has left has less headroom than its stack has room. Such code
 * will refuse before it overflows. */
static enum status expected_ending(const struct observation *run) {
    bool stops_by_itself = run->headroom + NOISE_BYTES < run->least_room;
    return stops_by_itself ? STATUS_REFUSED : STATUS_OVERFLOW;
}

static void estimate_boundary(struct threshold *threshold, struct bracket bracket,
                              struct line_fit line) {
    unsigned long estimate = end_of_line(line, bracket.low->n, (double)bracket.low->headroom);
    /* An estimate is dropped if a run has already proved it wrong. */
    threshold->estimated_at = estimate < bracket.high ? estimate : NONE;
    if (bracket.high == NONE)
        threshold->limited_by = expected_ending(bracket.low);
}

/* Says how well the boundary is known, and estimates it if it was too costly to run. */
static void judge_boundary(struct threshold *threshold, const struct findings *findings) {
    struct bracket bracket = bracket_of(findings->runs, must_complete(findings));
    struct curve curve = curve_below(findings, bracket.high);
    struct line_fit line = line_to_boundary(findings, curve, bracket);
    bool is_steady_line = line.holds && !curve.fell;
    enum stop stop = what_stopped_the_search(findings);

    bool stopped_for_cost = stop != STOP_NONE && stop != STOP_NO_EVIDENCE;
    /* An unlimited stack has no end for a line to meet. */
    bool stack_has_end = bracket.low && bracket.low->headroom < LARGEST_SIZE_BYTES;
    bool can_estimate = stopped_for_cost && stack_has_end && is_steady_line && is_a_recursion(line);

    threshold->stopped_by = stop;
    threshold->bytes_per_level = is_steady_line ? line.slope : NAN;
    threshold->boundary = kind_of_boundary(findings->runs, bracket, can_estimate);
    if (threshold->boundary == BOUNDARY_TOO_SLOW && can_estimate)
        estimate_boundary(threshold, bracket, line);
    if (threshold->boundary == BOUNDARY_NONE) {
        threshold->still_growing = curve.is_rising || is_steady_line;
        if (stop == STOP_NONE)
            threshold->stopped_by = STOP_MAX_N;
    }
}

/* A recommended limit must hold for every n below it, so the runs must show that the stack grows
 * with n alone. Their peaks never fall, and the last is within one frame of the stack's end. */
static bool rises_steadily_to_overflow(const struct findings *findings,
                                       unsigned long overflows_at) {
    /* A stack that falls after the overflow may also fall, unseen, between two runs before it. */
    if (first_from(findings->runs, completed, overflows_at))
        return false;
    const struct observation *last = last_below(findings->runs, survived, overflows_at);
    struct curve curve = curve_below(findings, overflows_at);
    if (!last || curve.fell || !curve.is_rising)
        return false;
    double largest_step = MOST_LEVELS_PER_FRAME * curve.last_slope + FALL_BYTES;
    return (double)last->headroom <= largest_step;
}

/* Halving n leaves room for the caller's frames and for signals. On a tiny stack, that may still be
 * less room than a safe verdict needs, and the limit is then lower. */
static unsigned long limit_after_steady_rise(const struct threshold *threshold) {
    unsigned long half = threshold->completes_at / 2;
    if (isnan(threshold->bytes_per_level))
        return half;
    double levels_to_spare = ceil((ROOM_NEEDED_BYTES + NOISE_BYTES) / threshold->bytes_per_level);
    double largest_with_room = fmax(0, (double)threshold->completes_at - levels_to_spare);
    return largest_with_room < (double)half ? (unsigned long)largest_with_room : half;
}

/* Returns the note that goes with an overflow, or NULL. `doubted` may be NULL. */
static const char *cause_of_overflow(const struct findings *findings,
                                     const struct observation *overflow,
                                     const struct observation *doubted) {
    const char *early_end = why_cut_short(findings);
    if (early_end)
        return early_end;
    if (overflow->cause)
        return overflow->cause;
    if (!doubted)
        return NULL;
    /* Once a shape overflows, it does not matter that the program rejects it from the start. */
    bool is_early_rejection = refused(doubted->status) && doubted->n < SMALLEST_LIMIT;
    return is_early_rejection ? NULL : doubted->doubt;
}

/* One overflow settles the verdict. What is left to judge is whether a limit can be recommended. */
static void judge_overflow(struct record *record, const struct findings *findings) {
    struct threshold *threshold = &record->threshold;
    const struct observation *overflow = first_that(findings->runs, overflowed);
    /* A smaller n that seemed to complete may have overflowed a stack that was not watched. */
    const struct observation *doubted = first_doubted(findings->runs, threshold->overflows_at - 1);
    threshold->verdict = VERDICT_OVERFLOWS;
    threshold->runtime = program_details_of(overflow).runtime;
    threshold->process = program_details_of(overflow).process;
    record->cause = cause_of_overflow(findings, overflow, doubted);

    if (threshold->completes_at == NONE || doubted)
        return;
    /* A boundary that moves cannot show a steady rise, but `completes_at` is already halved for it.
     */
    if (boundary_moves(findings->runs))
        threshold->safe_limit = threshold->completes_at / 2;
    else if (rises_steadily_to_overflow(findings, overflow->n))
        threshold->safe_limit = limit_after_steady_rise(threshold);
}

static void judge_without_overflow(struct record *record, const struct findings *findings) {
    const char *objection = why_not_safe(findings);
    const struct observation *refusal = first_that(findings->runs, refused);
    if (objection) {
        record->threshold.verdict = VERDICT_INCONCLUSIVE;
        record->cause = objection;
    } else if (refusal) {
        record->threshold.verdict = VERDICT_REFUSES;
        record->cause = refusal->cause;
    } else {
        record->threshold.verdict = VERDICT_FITS;
    }
}

/* A wrong value or a crash matters more than any other cause, and it spoils the boundary. */
static void report_any_fault(struct record *record, struct observations runs) {
    const struct observation *fault = fault_in(runs);
    if (!fault)
        return;
    record->threshold.boundary = BOUNDARY_UNKNOWN;
    record->status = fault->status;
    record->failed_at = fault->n;
    record->cause = fault->cause;
}

/* A program that sets its own stack limit did not run on the stack that the record names. */
static void warn_of_changed_limit(struct record *record, const struct findings *findings) {
    const struct observation *deepest = deepest_that(findings->runs, survived);
    size_t limit = deepest ? program_details_of(deepest).changed_limit : 0;
    if (limit == 0)
        return;
    const char *change = limit > findings->stack_bytes ? "raised" : "lowered";
    add_warning(record,
                permanent_text("it %s its own stack limit to %s", change, stack_text(limit)));
}

struct record judge_threshold(struct case_name name, const struct findings *findings) {
    struct record record = record_new(name, MEASURE_THRESHOLD, STATUS_OK);
    record.stack_limit_bytes = findings->stack_bytes;
    record.threshold.max_n = findings->bounds.max_n;
    summarise_runs(&record.threshold, findings->runs);
    judge_boundary(&record.threshold, findings);
    if (record.threshold.overflows_at != NONE)
        judge_overflow(&record, findings);
    else
        judge_without_overflow(&record, findings);
    report_any_fault(&record, findings->runs);
    derive_warnings(&record);
    warn_of_changed_limit(&record, findings);
    return record;
}
