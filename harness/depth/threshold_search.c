/* The search for a threshold. */
#include "depth/measures.h"

#include "base/memory.h"
#include "depth/confirmation.h"
#include "depth/cycle.h"
#include "depth/trial_sizes.h"
#include "depth/verdict.h"
#include "results/warnings.h"

#include <math.h>

enum {
    LARGEST_PILOT_N = 5121,
    /* A line that has risen this far has a slope that is good enough to leap by. */
    CLEAR_RISE_BYTES = 48 * NOISE_BYTES,
    /* A run at this fraction of a line's end checks the line, and shows what the end will cost. */
    APPROACH_DIVISOR = 8,
    /* A run that is too short to time says nothing of one that is more than this many times it. */
    LONGEST_BLIND_LEAP = 64,
    /* A JIT's frames are small only when it is lucky, and a limit is worked out from this n. */
    RUNS_AT_HALF = 4,
};

static bool has_enough_pilot_runs(const struct findings *findings) {
    const struct observation *last = last_that(findings->runs, any_ending, NONE);
    return last && (!completed(last->status) || last->n >= LARGEST_PILOT_N ||
                    (last->peak_stack > findings->runs.items->peak_stack + CLEAR_RISE_BYTES &&
                     curve_below(findings, NONE).kind >= GROWTH_LINEAR));
}

/* One look serves every size of stack. A program's runs stand only for the stack that they were on,
 * so its pilot runs are on the largest that was asked for. */
static void make_pilot_runs(struct search *search) {
    struct run_history *history = search->history;
    struct search_bounds bounds = search->findings.bounds;
    size_t stack_bytes =
        history->subject->may_vary ? history->limits.stack_bytes : roomy_stack(history);
    struct search pilot = {history, search->query, {bounds, .stack_bytes = stack_bytes}};
    run_trial_sizes(&pilot, bounds.is_fixed || bounds.exponential ? bounds.max_n : LARGEST_N,
                    has_enough_pilot_runs);
    search->findings.pilot_runs = pilot.findings.runs;
}

/* It also sees what the proofs and the cycle need, so that they need no runs of their own. */
static void repeat(struct search *search, unsigned long n) {
    struct run_request request = run_request_at(n, search->findings.stack_bytes);
    request.backtrace = search->query->wants_cycle;
    request.scans_memory = true;
    APPEND(search->findings.runs, run_afresh(search->history, request));
}

/* Goes straight for the end of a linear stack, for as long as the line holds. Returns how many runs
 * it has made near there. */
static int follow_line(struct search *search) {
    const struct findings *findings = &search->findings;
    unsigned long planned =
        findings->stack_bytes > SMALL_STACK_BYTES ? search->query->estimates_above : NONE;
    if (findings->bounds.has_range && findings->bounds.max_n > planned)
        planned = findings->bounds.max_n;
    int misses = 0;
    while (search_is_open(search) && !first_that(findings->runs, too_deep, 0)) {
        struct curve curve = curve_below(findings, NONE);
        if (!is_a_recursion(curve.line) || curve.fell)
            break;
        const struct observation *last = last_that(findings->runs, completed, NONE);
        unsigned long n;
        if (last) {
            n = next_in_bracket((struct bracket){last, last->n + 1, NONE}, curve.line, &misses);
        } else {
            last = last_that(findings->pilot_runs, completed, NONE);
            double room =
                (double)findings->stack_bytes - (double)(last->peak_stack + last->reserve);
            n = end_of_line(curve.line, last->n,
                            fmin(room, (double)last->headroom) - curve.line.above);
            if (n / APPROACH_DIVISOR > last->n)
                n /= APPROACH_DIVISOR;
            else
                misses++;
        }
        if (n / LONGEST_BLIND_LEAP > last->n) {
            n = LONGEST_BLIND_LEAP * last->n;
            misses = 0;
        }
        if (n < findings->bounds.first_n ||
            n >= n_of(first_that(findings->pilot_runs, too_deep, 0)) ||
            (findings->bounds.is_fixed && n > findings->bounds.max_n))
            break;
        if (n > planned && was_tried(findings->runs, planned))
            search_skip(search, n, STOP_PLAN);
        else
            search_try(search, n < planned ? n : planned);
    }
    /* An estimate starts from a run on this stack. */
    if (!search_is_open(search) && !last_that(findings->runs, completed, NONE))
        repeat(search, n_of(last_that(findings->pilot_runs, completed, NONE)));
    return misses;
}

/* An exponential subject's largest n to try is too short to fit a line to, so the low-noise runs
 * tell if it grows. */
static void try_top_first(struct search *search) {
    const struct findings *findings = &search->findings;
    unsigned long max_n = findings->bounds.max_n;
    if (n_of(last_that(findings->pilot_runs, completed, NONE)) != max_n ||
        !search_try(search, max_n))
        return;
    make_low_noise_runs(search);
    if (!first_that(findings->runs, too_deep, 0) && must_go_further(findings))
        search_try(search, trial_size_above(max_n));
}

static void pin_boundaries(struct search *search, int misses) {
    unsigned long first_n = search->findings.bounds.first_n;
    narrow_to_boundary(search, (struct pass_condition){first_n, completed, 0}, misses);
    narrow_to_boundary(search, (struct pass_condition){first_n, survived, 0}, 0);
}

/* Covers the largest n to try, and goes on for as long as a safe verdict needs. */
static void cover_max_n(struct search *search) {
    const struct findings *findings = &search->findings;
    for (unsigned long top = findings->bounds.max_n;
         top != NONE && search_is_open(search) && !search_has_overflowed(search);) {
        run_trial_sizes(search, top, NULL);
        find_peak_before_fall(search);
        pin_boundaries(search, 0);
        unsigned long tried_to = n_of(last_that(findings->runs, any_ending, NONE));
        top = tried_to > top ? tried_to : must_go_further(findings) ? trial_size_above(top) : NONE;
    }
}

/* Where scratch space is what overflows, a larger n may fit again. */
static void look_past_overflow(struct search *search) {
    struct findings *findings = &search->findings;
    unsigned long boundary = n_of(first_that(findings->runs, overflowed, 0));
    struct curve curve = curve_below(findings, boundary);
    if (!search_is_open(search) || boundary >= findings->bounds.max_n / 2 ||
        is_a_recursion(curve.line) || curve.kind == GROWTH_SUPERLINEAR)
        return;
    struct observation run = run_or_reuse(
        search->history, run_request_at(findings->bounds.max_n, findings->stack_bytes));
    if (is_evidence(run.status))
        APPEND(findings->runs, run);
}

/* For a subject that may vary: runs the boundary again and, if it moves, backs off to half. */
static void confirm_boundary(struct search *search) {
    const struct findings *findings = &search->findings;
    struct pass_condition condition = {findings->bounds.first_n, completed, 0};
    struct bracket bracket = bracket_of(findings->runs, condition);
    if (!search_is_open(search) || bracket.high == NONE || !bracket.low)
        return;
    const unsigned long again[] = {bracket.high - 1, bracket.high};
    for (size_t i = 0; i < COUNT_OF(again) && !boundary_moves(findings->runs); i++)
        repeat(search, again[i]);
    for (unsigned long half; boundary_moves(findings->runs) && search_is_open(search) &&
                             (half = bracket_of(findings->runs, condition).high / 2) &&
                             !was_tried(findings->runs, half);)
        for (int tries = search_try(search, half) ? RUNS_AT_HALF : 0;
             tries > 1 && bracket_of(findings->runs, condition).high > half; tries--)
            repeat(search, half);
}

/* Every trial size is really run, whatever a forecast says, unless the answer is already no. */
static void cover_up_to(struct search *search, unsigned long top) {
    struct findings *findings = &search->findings;
    for (unsigned long n;
         n_of(first_that(findings->runs, too_deep, 0)) > top &&
         n_of(first_failure(findings->runs)) > top &&
         (n = next_trial_size(findings->runs, findings->bounds.first_n, top)) != NONE;)
        APPEND(findings->runs,
               run_or_reuse(search->history, run_request_at(n, findings->stack_bytes)));
}

/* Returns false if the search must start again. */
static bool confirm_runs(struct search *search, unsigned long at_least) {
    const struct findings *findings = &search->findings;
    unsigned long boundary = n_of(first_that(findings->runs, too_deep, 0));
    bool may_be_safe = search_is_open(search) && !search_has_overflowed(search);
    if (at_least < boundary && was_tried(findings->runs, at_least) && findings->bounds.has_input) {
        if (!confirm_completion(search, at_least, true))
            return false;
        /* Not one of the runs, since it may lie past the largest n to try. */
        search->findings.past_at_least =
            run_or_reuse(search->history,
                         run_request_at(at_least + MOST_LEVELS_PER_FRAME, findings->stack_bytes));
    }
    if (boundary_moves(findings->runs))
        boundary = boundary / 2 + 1;
    if (!confirm_completion(search, n_of(last_that(findings->runs, completed, boundary)),
                            may_be_safe))
        return false;
    if (may_be_safe)
        compare_with_plain_runs(search);
    return true;
}

/* A recursion overflows on its way down, so a run just past the boundary is often quick even where
 * the run that completes is far too slow. If the estimate was too low and this run times out, it
 * shows nothing, and the findings stay as they were. */
static void run_just_past(struct search *search, unsigned long estimate) {
    /* Estimates that could be checked were within 0.01%, so this leaves ten times that. */
    enum { MARGIN_DIVISOR = 1000 };
    unsigned long n = estimate + estimate / MARGIN_DIVISOR + MOST_LEVELS_PER_FRAME;
    struct run_request request = {.n = n, .limits = search->history->limits};
    request.limits.stack_bytes = search->findings.stack_bytes;
    /* It stays out of the history, or the search for growth would try to complete it on a larger
     * stack. */
    struct observation run = search->history->subject->run(search->history->subject, &request);
    if (run.status != STATUS_TIMEOUT)
        APPEND(search->findings.runs, run);
}

static void add_cycle(struct record *record, struct run_history *history,
                      struct observations runs) {
    struct threshold *threshold = &record->threshold;
    struct run_request request = run_request_at(threshold->overflows_at, record->stack_limit_bytes);
    request.backtrace = true;
    const struct backtrace *backtrace = NULL;
    for (const struct observation *each = runs.items; each < runs.items + runs.count; each++)
        backtrace = each->n == request.n && each->backtrace ? each->backtrace : backtrace;
    /* Where the boundary moves from run to run, only a larger n is sure to overflow again. */
    for (int tries = record->threshold.boundary == BOUNDARY_IRREGULAR ? 3 : 1;
         tries-- && !backtrace && request.n <= LARGEST_N; request.n *= 2) {
        backtrace = run_afresh(history, request).backtrace;
        threshold->run_count++;
    }
    if (!backtrace)
        return;
    struct frame largest = largest_frame_in(backtrace);
    size_t room = size_of_deepest_stack(record);
    if (largest.bytes != NONE && largest.bytes > room / 4)
        add_warning(record, permanent_text("one frame of %s takes %s", largest.function ?: largest.module ?: "?",
                                         size_text((double)largest.bytes)));
    threshold->cycle = fewest_levels_of(cycle_in(backtrace), threshold->bytes_per_level);
    threshold->cycle_levels = levels_in(threshold->cycle, threshold->bytes_per_level);
}

/* A recursion that turns back is seen on a stack that ends just short of its peak. That run is no
 * evidence, so it is not logged. */
static void add_safe_cycle(struct record *record, struct run_history *history,
                           struct observations runs) {
    const struct observation *deepest = runs.items;
    for (const struct observation *each = runs.items; each < runs.items + runs.count; each++)
        deepest = each->peak_stack > deepest->peak_stack ? each : deepest;
    if (deepest->peak_stack <=
        first_that(history->ordinary_runs, any_ending, 0)->peak_stack + NOISE_BYTES)
        return;
    struct run_request request = {deepest->n, history->limits, .backtrace = true};
    end_stack_short_of_peak(&request, deepest->peak_stack, deepest->reserve);
    const struct backtrace *backtrace = history->subject->run(history->subject, &request).backtrace;
    record->threshold.run_count++;
    if (backtrace)
        record->threshold.cycle =
            fewest_levels_of(cycle_in(backtrace), record->threshold.bytes_per_level);
}

struct record measure_threshold(struct run_history *history, const struct query *query,
                                size_t stack_bytes, const char **shortfall) {
    struct search_bounds bounds = bounds_for_threshold(history->subject, query, stack_bytes);
    struct search search = {history, query, {bounds, .stack_bytes = stack_bytes}};
    unsigned long at_least = query->at_least > bounds.first_n ? query->at_least : bounds.first_n;
    make_pilot_runs(&search);
    if (bounds.exponential)
        try_top_first(&search);
    else
        pin_boundaries(&search, follow_line(&search));
    if (at_least != NONE) {
        cover_up_to(&search, at_least);
        pin_boundaries(&search, 0);
    }
    cover_max_n(&search);
    try_early_overflow(&search);
    retry_suspect_sizes(&search);
    pin_boundaries(&search, 0);
    cover_max_n(&search);
    look_past_overflow(&search);
    if (history->subject->may_vary)
        confirm_boundary(&search);
    if (!confirm_runs(&search, at_least)) {
        search_free(&search);
        return measure_threshold(history, query, stack_bytes, shortfall);
    }
    if (at_least != NONE)
        *shortfall = shortfall_from(&search.findings, at_least);
    struct record record = judge_threshold(history->subject->name, &search.findings);
    if (query->confirms_estimate && record.threshold.estimated_at != NONE) {
        run_just_past(&search, record.threshold.estimated_at);
        record = judge_threshold(history->subject->name, &search.findings);
    }
    if (query->wants_cycle && record.threshold.verdict == VERDICT_OVERFLOWS)
        add_cycle(&record, history, search.findings.runs);
    else if (query->wants_any_cycle && search.findings.runs.count)
        add_safe_cycle(&record, history, search.findings.runs);
    search_free(&search);
    return record;
}
