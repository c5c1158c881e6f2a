#include "depth/search.h"

#include "base/memory.h"
#include "depth/forecast.h"
#include "depth/growth_class.h"
#include "depth/trial_sizes.h"
#include "depth/verdict.h"

#include <stdlib.h>

/* The low-noise runs go down from here in steps of 16, which even an inlined logarithm rises over.
 */
enum { LARGEST_LOW_NOISE_N = 5120 };

void search_free(struct search *search) {
    free(search->findings.runs.items);
    free(search->findings.pilot_runs.items);
    free(search->findings.low_noise_runs.items);
}

bool search_is_open(const struct search *search) {
    return search->findings.skipped_for == STOP_NONE && !first_failure(search->findings.runs);
}

bool search_has_overflowed(const struct search *search) {
    return first_that(search->findings.runs, overflowed, 0);
}

void search_skip(struct search *search, unsigned long n, enum stop reason) {
    search->findings.skipped_for = reason;
    search->findings.skipped_n = n;
}

/* n, or a step towards it that should end in time; or NONE. A forecast from a short run is too
 * rough to give up on, and one of time that explodes is too steep to leap by. */
static unsigned long affordable_step(struct search *search, unsigned long n) {
    const struct findings *findings = &search->findings;
    if (findings->bounds.exponential && n > findings->bounds.max_n &&
        !first_that(findings->runs, refused, 0)) {
        search->findings.time_explodes = true;
        return NONE;
    }
    struct time_trend trend = time_trend_up_to(search->history->ordinary_runs, n);
    double limit = search->history->limits.seconds;
    if (search->query->ignores_clock || seconds_at(trend, n) <= limit)
        return n;
    while (n > trend.n && seconds_at(trend, n) > limit / 2)
        n = trend.n + (n - trend.n) / 2;
    if (n > trend.n && trend.work < limit / (trend.explodes ? 8 : 50))
        return n;
    search->findings.time_explodes = trend.explodes;
    return NONE;
}

bool search_try(struct search *search, unsigned long n) {
    unsigned long step = affordable_step(search, n);
    if (step == NONE)
        search_skip(search, n, STOP_TIME);
    else
        APPEND(search->findings.runs,
               run_or_reuse(search->history, run_request_at(step, search->findings.stack_bytes)));
    return search_is_open(search);
}

void run_trial_sizes(struct search *search, unsigned long top,
                     bool (*is_enough)(const struct findings *)) {
    const struct findings *findings = &search->findings;
    for (unsigned long n; search_is_open(search) && !(is_enough && is_enough(findings)) &&
                          (n = next_trial_size(findings->runs, findings->bounds.first_n, top)) <
                              n_of(first_that(findings->runs, overflowed, 0));)
        search_try(search, n);
}

/* Makes one run inside the bracket. Returns whether there was one to make. */
static bool narrow(struct search *search, struct pass_condition condition, int *misses) {
    struct bracket bracket = bracket_of(search->findings.runs, condition);
    if (!search_is_open(search) || bracket.high == NONE || is_pinned(bracket))
        return false;
    struct line_fit line = curve_below(&search->findings, bracket.high).line;
    return search_try(search, next_in_bracket(bracket, line, misses));
}

void narrow_to_boundary(struct search *search, struct pass_condition condition, int misses) {
    while (narrow(search, condition, &misses)) {
    }
}

void find_peak_before_fall(struct search *search) {
    /* The top of a tooth is needed only roughly, since it is given a wide margin. */
    enum { RUNS_FOR_A_TOOTH = 3 };
    const struct observation *top = deepest_that(search->findings.runs, completed);
    const struct observation *next =
        top ? first_that(search->findings.runs, any_ending, top->n + 1) : NULL;
    if (!next || !completed(next->status) || next->peak_stack + FALL_BYTES >= top->peak_stack)
        return;
    struct pass_condition condition = {top->n, completed, top->peak_stack - NOISE_BYTES};
    if (is_a_recursion(curve_below(&search->findings, next->n).line))
        narrow_to_boundary(search, condition, 0);
    for (int runs = 0, misses = 0; runs < RUNS_FOR_A_TOOTH; runs++)
        narrow(search, condition, &misses);
}

void retry_suspect_sizes(struct search *search) {
    const struct findings *findings = &search->findings;
    for (size_t i = 0; i < search->history->ordinary_runs.count && search_is_open(search); i++) {
        struct observation run = search->history->ordinary_runs.items[i];
        const struct observation *deepest = deepest_that(findings->runs, survived);
        size_t taken = overflowed(run.status) ? run.stack_bytes - run.reserve : run.peak_stack;
        bool is_trouble = is_fault(run.status) || run.doubt ||
                          (deepest && taken > deepest->peak_stack + FALL_BYTES);
        if (is_trouble && run.n < n_of(first_that(findings->runs, overflowed, 0)) &&
            !was_tried(findings->runs, run.n) &&
            !(findings->bounds.is_fixed && run.n > findings->bounds.max_n))
            search_try(search, run.n);
    }
}

void make_low_noise_runs(struct search *search) {
    struct findings *findings = &search->findings;
    const struct observation *last =
        last_that(findings->runs, completed, n_of(first_that(findings->runs, too_deep, 0)));
    if (!last || findings->low_noise_runs.count)
        return;
    unsigned long n = findings->time_explodes ? EXPONENTIAL_MAX_N : LARGEST_LOW_NOISE_N;
    n = last->n < n ? last->n : n;
    for (unsigned long ratio = n < LARGEST_LOW_NOISE_N ? 2 : 16; n > 2; n /= ratio) {
        struct run_request request = run_request_at(n, roomy_stack(search->history));
        request.uses_flat_heap = true;
        APPEND(findings->low_noise_runs, run_or_reuse(search->history, request));
    }
}

void try_early_overflow(struct search *search) {
    /* The slope of a few stairs can be far out. */
    enum { OVERSHOOT = 4 };
    struct findings *findings = &search->findings;
    if (!findings->time_explodes || first_that(findings->runs, too_deep, 0) ||
        curve_of_completed_runs(findings->runs).kind == GROWTH_SUPERLINEAR)
        return;
    make_low_noise_runs(search);
    struct line_fit line = {.slope = curve_of_low_noise_runs(findings->low_noise_runs).last_slope};
    if (line.slope <= 0)
        return;
    unsigned long n = OVERSHOOT * end_of_line(line, 0, (double)findings->stack_bytes);
    struct observation run =
        run_or_reuse(search->history, run_request_at(n, findings->stack_bytes));
    APPEND(findings->runs, run);
    /* Code that has a limit of its own can still be followed to it. */
    if (refused(run.status)) {
        findings->skipped_for = STOP_NONE;
        findings->time_explodes = false;
    }
}
