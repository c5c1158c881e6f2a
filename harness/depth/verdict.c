#include "depth/verdict.h"

#include "base/memory.h"
#include "depth/bracket.h"
#include "depth/trial_sizes.h"
#include "results/warnings.h"

#include <math.h>
#include <stdlib.h>

enum {
    TIMES_PAST_A_REFUSAL = 10,
    /* For a signal, lazy binding or a larger environment. */
    ROOM_NEEDED_BYTES = 8 * 1024,
};

struct curve curve_below(const struct findings *findings, unsigned long high) {
    struct observations all = {0};
    for (size_t i = 0; i < findings->pilot_runs.count; i++)
        if (!was_tried(findings->runs, findings->pilot_runs.items[i].n))
            APPEND(all, findings->pilot_runs.items[i]);
    for (size_t i = 0; i < findings->runs.count; i++)
        APPEND(all, findings->runs.items[i]);
    struct curve curve = curve_of(all, survived, 0, high);
    free(all.items);
    return curve;
}

bool must_go_further(const struct findings *findings) {
    unsigned long top = n_of(last_that(findings->runs, any_ending, NONE));
    unsigned long refuses_at = n_of(first_that(findings->runs, refused, 0));
    if (refuses_at != NONE)
        return top / TIMES_PAST_A_REFUSAL < refuses_at ||
               curve_of(findings->runs, survived, refuses_at, NONE).is_rising;
    if (findings->bounds.is_fixed)
        return false;
    if (curve_of_low_noise_runs(findings->low_noise_runs).is_rising)
        return true;
    struct curve curve = curve_below(findings, NONE);
    bool is_slow = curve.kind == GROWTH_LOGARITHMIC ||
                   (curve.kind == GROWTH_SUBLINEAR && findings->bounds.has_range);
    return curve.is_rising && !is_slow;
}

bool boundary_moves(struct observations runs) {
    const struct observation *overflow = first_that(runs, overflowed, 0);
    /* Frames shrink once a JIT compiler has finished, which may be later in another run. */
    if (overflow && overflow->has_jit)
        return true;
    for (const struct observation *a = runs.items; a < runs.items + runs.count; a++)
        for (const struct observation *b = runs.items; b < runs.items + runs.count; b++)
            if (a->n == b->n && survived(a->status) && is_evidence(b->status) &&
                (a->status != b->status ||
                 (overflow && a->peak_stack > b->peak_stack + NOISE_BYTES / 2)))
                return true;
    return false;
}

static unsigned long surely_completes_at(struct observations runs) {
    unsigned long boundary = n_of(first_that(runs, too_deep, 0));
    return n_of(last_that(runs, completed, boundary_moves(runs) ? boundary / 2 + 1 : boundary));
}

const struct observation *fault_in(struct observations runs) {
    const struct observation *fault = first_that(runs, is_fault, 0);
    /* A crash on a stack that was not seen may well be that stack's overflow. */
    return fault && fault->status == STATUS_CRASHED && fault->has_unseen_stack ? NULL : fault;
}

const char *why_cut_short(const struct findings *findings) {
    const struct observation *run = first_failure(findings->runs);
    if (run)
        return permanent_text("the run at n = %s %s%s%s", count_text(run->n),
                              run->status == STATUS_TIMEOUT         ? "exceeded --timeout"
                              : run->status == STATUS_OUT_OF_MEMORY ? "ran out of memory"
                                                                    : "showed nothing",
                              run->cause ? ": " : "", run->cause ?: "");
    if (findings->skipped_for == STOP_NONE)
        return NULL;
    if (findings->skipped_for == STOP_PLAN)
        return "runs that fill this stack are slow, so they were left out";
    if (findings->time_explodes)
        return "its time explodes with n, so no larger run would finish. Try a smaller --stack, or "
               "set --up-to to the largest n that you need";
    return permanent_text("a run at n = %s would exceed --timeout. Raise that, or try a smaller "
                          "--stack or --up-to",
                          count_text(findings->skipped_n));
}

const char *spike_text(struct observations runs, unsigned long n) {
    return permanent_text("it takes %s at n = %s, far more than at the n around it, so it recurses "
                          "for only some n. Give it input that always does",
                          size_text((double)first_that(runs, survived, n)->peak_stack),
                          count_text(n));
}

/* Why the n between the runs up to `top` may take more stack than those did, or NULL. A sawtooth
 * needs a wide margin, since samples can miss its top. */
static const char *irregularity(struct observations runs, unsigned long top) {
    struct curve completions = curve_of(runs, completed, 0, top + 1);
    struct curve refusals = curve_of(runs, refused, 0, top + 1);
    if (completions.spike != NONE || refusals.spike != NONE)
        return spike_text(runs, completions.spike != NONE ? completions.spike : refusals.spike);
    bool fell = completions.fell || refusals.fell;
    size_t highest = 0;
    for (const struct observation *run = runs.items; run < runs.items + runs.count; run++) {
        if (run->n > top || !survived(run->status) || !fills_half(run))
            continue;
        /* One stack's fall can lie hidden under another's peak. */
        const struct observation *later = first_that(runs, any_ending, 2 * run->n);
        fell |= later && later->status == run->status && !fills_half(later);
        highest = run->peak_stack > highest ? run->peak_stack : highest;
    }
    return fell && highest
               ? permanent_text("its stack rises and falls with n, up to %s, so an n that "
                                "was not tried may overflow",
                                size_text((double)highest))
               : NULL;
}

/* Why the runs up to `top`, none of which overflowed, do not speak for the n between them. */
static const char *doubt_up_to(const struct findings *findings, unsigned long top) {
    if (first_doubted(findings->runs, top))
        return first_doubted(findings->runs, top)->doubt;
    if (next_trial_size(findings->runs, findings->bounds.first_n, top) != NONE)
        return "the runs did not get that far";
    return irregularity(findings->runs, top);
}

static bool notices_at(struct observations runs, unsigned long low, unsigned long high) {
    for (const struct observation *run = runs.items; run < runs.items + runs.count; run++)
        if (program_details_of(run).notices_damage && run->n >= low && run->n <= high)
            return true;
    return false;
}

/* Whether the program notices damage to its input, or its stack grew with n for a while. */
static bool input_counted(struct observations runs) {
    for (const struct observation *run = runs.items; run < runs.items + runs.count; run++)
        if (curve_of(runs, completed, 0, run->n + 1).kind >= GROWTH_SUBLINEAR)
            return true;
    return notices_at(runs, 0, NONE);
}

/* One level may not show, where several share a frame. */
static bool is_growing_at(const struct findings *findings, unsigned long n) {
    const struct observation *at = first_that(findings->runs, completed, n),
                             *after = &findings->past_at_least;
    return curve_of(findings->runs, completed, 0, n + 1).kind >= GROWTH_SUBLINEAR &&
           (last_that(findings->runs, completed, n)->peak_stack < at->peak_stack ||
            overflowed(after->status) || after->peak_stack > at->peak_stack);
}

static const char *lack_of_room(struct observations runs) {
    for (const struct observation *run = runs.items; run < runs.items + runs.count; run++)
        if (survived(run->status) && run->least_room < ROOM_NEEDED_BYTES)
            return permanent_text(
                "at n = %s it leaves %s of stack, and a signal, lazy binding or a larger "
                "environment needs %s. Lower its limit, or give it more stack",
                count_text(run->n), size_text((double)run->least_room),
                size_text(ROOM_NEEDED_BYTES));
    return NULL;
}

/* Why runs with no overflow among them fall short of a safe verdict, or NULL. */
static const char *why_not_safe(const struct threshold *threshold,
                                const struct findings *findings) {
    unsigned long max_n = findings->bounds.max_n, tried_to = threshold->tried_to;
    const char *cause = first_doubted(findings->runs, NONE) ? NULL : why_cut_short(findings);
    if (cause ||
        (cause = doubt_up_to(findings, tried_to > max_n && tried_to != NONE ? tried_to : max_n)))
        return cause;
    if (must_go_further(findings))
        return permanent_text("its stack is still growing at n = %s", count_text(tried_to));
    if (threshold->completes_at == NONE)
        return "it refuses even the smallest n";
    if (findings->bounds.has_input && threshold->refuses_at == NONE &&
        !input_counted(findings->runs))
        return "its stack never grew, and it ends alike when its input is damaged, so it may "
               "reject or "
               "skip all of it. Check the shape and --exit, or have it report bad input";
    return lack_of_room(findings->runs);
}

/* A limit holds for every n below it, so the runs must show that the stack grows with n alone: they
 * never fall, and the last of them is within a stair of the stack's end. */
static bool rises_steadily_to_overflow(const struct findings *findings,
                                       unsigned long overflows_at) {
    const struct observation *last = last_that(findings->runs, survived, overflows_at);
    struct curve curve = curve_below(findings, overflows_at);
    return last && !curve.fell && curve.is_rising &&
           (double)last->headroom <= MOST_LEVELS_PER_FRAME * curve.last_slope + FALL_BYTES;
}

static void judge_overflow(struct record *record, const struct findings *findings) {
    struct threshold *threshold = &record->threshold;
    /* Runs that seemed to complete may have overflowed a stack that was not watched. */
    const struct observation *doubted = first_doubted(findings->runs, threshold->overflows_at - 1);
    const struct observation *overflow = first_that(findings->runs, overflowed, 0);
    threshold->verdict = VERDICT_OVERFLOWS;
    threshold->runtime = program_details_of(overflow).runtime;
    threshold->process = program_details_of(overflow).process;
    if (threshold->completes_at != NONE && !doubted &&
        (boundary_moves(findings->runs) ||
         rises_steadily_to_overflow(findings, threshold->overflows_at)))
        threshold->safe_limit = threshold->completes_at / 2;
    record->cause = why_cut_short(findings) ?: overflow->cause;
    /* That a shape is rejected from the start matters no more, once it overflows. */
    if (!record->cause && doubted &&
        !(doubted->status == STATUS_REFUSED && doubted->n < SMALLEST_LIMIT))
        record->cause = doubted->doubt;
}

/* Code that checks how much stack it has left will stop while there is still room. */
static enum status expected_ending(const struct observation *deepest) {
    bool stops_by_itself = deepest->headroom + NOISE_BYTES < deepest->least_room;
    return stops_by_itself ? STATUS_REFUSED : STATUS_OVERFLOW;
}

static void judge_boundary(struct record *record, const struct findings *findings) {
    struct threshold *threshold = &record->threshold;
    struct observations runs = findings->runs;
    const struct observation *failure = first_failure(runs);
    threshold->stopped_by = !failure                                  ? findings->skipped_for
                            : failure->status == STATUS_TIMEOUT       ? STOP_TIME
                            : failure->status == STATUS_OUT_OF_MEMORY ? STOP_MEMORY
                                                                      : STOP_NO_EVIDENCE;
    struct bracket bracket =
        bracket_of(runs, (struct pass_condition){findings->bounds.first_n, completed, 0});
    struct curve curve = curve_below(findings, bracket.high);
    struct line_fit line = curve.line;
    if (findings->time_explodes && !line.holds && bracket.high != NONE)
        line = (struct line_fit){
            .holds = true, .slope = curve_of_low_noise_runs(findings->low_noise_runs).last_slope};
    bool has_estimate = bracket.low && bracket.low->headroom < LARGEST_SIZE_BYTES &&
                        is_a_recursion(line) && !curve.fell && threshold->stopped_by != STOP_NONE &&
                        threshold->stopped_by != STOP_NO_EVIDENCE;

    if (bracket.high == NONE && !has_estimate)
        threshold->boundary = BOUNDARY_NONE;
    else if (boundary_moves(runs) || first_that(runs, completed, bracket.high))
        threshold->boundary = BOUNDARY_IRREGULAR;
    else
        threshold->boundary = is_pinned(bracket) ? BOUNDARY_EXACT : BOUNDARY_TOO_SLOW;

    if (threshold->boundary == BOUNDARY_TOO_SLOW && has_estimate) {
        unsigned long estimate = end_of_line(line, bracket.low->n, (double)bracket.low->headroom);
        threshold->estimated_at = estimate < bracket.high ? estimate : NONE;
        if (bracket.high == NONE)
            threshold->limited_by = expected_ending(bracket.low);
    }
    if (threshold->boundary == BOUNDARY_NONE) {
        threshold->still_growing = curve.is_rising || (line.holds && !curve.fell);
        threshold->stopped_by = threshold->stopped_by ?: STOP_MAX_N;
    }
    threshold->bytes_per_level = line.holds && !curve.fell ? line.slope : NAN;
}

struct record judge_threshold(struct case_name name, const struct findings *findings) {
    struct record record = record_new(name, MEASURE_THRESHOLD, STATUS_OK);
    struct threshold *threshold = &record.threshold;
    struct observations runs = findings->runs;
    const struct observation *boundary = first_that(runs, too_deep, 0);
    const struct observation *deepest = deepest_that(runs, survived), *fault = fault_in(runs);
    const struct observation *refusal = first_that(runs, refused, 0);
    record.stack_limit_bytes = findings->stack_bytes;
    threshold->max_n = findings->bounds.max_n;
    threshold->completes_at = surely_completes_at(runs);
    threshold->refuses_at = n_of(refusal);
    threshold->overflows_at = n_of(first_that(runs, overflowed, 0));
    threshold->tried_to = n_of(last_that(runs, any_ending, NONE));
    threshold->limited_by = boundary ? boundary->status : STATUS_OK;
    threshold->run_count = runs.count;
    if (deepest) {
        threshold->peak_stack_bytes = deepest->peak_stack;
        threshold->reserve_bytes = deepest->reserve;
        size_t own_stack_bytes = program_details_of(deepest).own_stack_bytes;
        if (own_stack_bytes && !deepest->has_unseen_stack)
            threshold->own_stack_bytes = own_stack_bytes;
    }
    threshold->varies = boundary_moves(runs) || (deepest && deepest->has_jit);
    judge_boundary(&record, findings);
    if (threshold->overflows_at != NONE) {
        judge_overflow(&record, findings);
    } else if (!(record.cause = why_not_safe(threshold, findings))) {
        threshold->verdict = refusal ? VERDICT_REFUSES : VERDICT_FITS;
        record.cause = refusal ? refusal->cause : NULL;
    }
    if (fault) {
        threshold->boundary = BOUNDARY_UNKNOWN;
        record.status = fault->status;
        record.failed_at = fault->n;
        record.cause = fault->cause;
    }
    add_warnings(&record);
    size_t changed_limit = deepest ? program_details_of(deepest).changed_limit : 0;
    if (changed_limit)
        add_warning(&record,
                    permanent_text("it %s its own stack limit to %s",
                                   changed_limit > findings->stack_bytes ? "raised" : "lowered",
                                   stack_text(changed_limit)));
    return record;
}

const char *shortfall_from(const struct findings *findings, unsigned long n) {
    const struct observation *failure = first_failure(findings->runs);
    const struct observation *deep = first_that(findings->runs, too_deep, 0);
    if (n_of(deep) < n_of(failure))
        failure = deep;
    if (failure && failure->n <= n)
        return permanent_text("got %s at n = %s", status_names[failure->status],
                              count_text(failure->n));
    if (boundary_moves(findings->runs) && n > n_of(deep) / 2)
        return "its runs disagree that near the boundary";
    const char *doubt = doubt_up_to(findings, n);
    if (!doubt && findings->bounds.has_input && !notices_at(findings->runs, n, n) &&
        !is_growing_at(findings, n))
        return "nothing shows that it read that deep: its stack is not growing there, and it ends "
               "alike when the input is damaged";
    return doubt;
}
