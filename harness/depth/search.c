/* The steps that the searches for growth and for a threshold share. */
#include "depth/search.h"

#include "base/memory.h"
#include "depth/forecast.h"
#include "depth/trial_sizes.h"

#include <stdlib.h>

enum {
    /* The low-noise runs start at this n, and each is a sixteenth of the one before. Even an
     * inlined logarithm rises over such a gap. If they must start lower, each is a half. */
    LARGEST_LOW_NOISE_N = 5120,
    WIDE_LOW_NOISE_RATIO = 16,
    NARROW_LOW_NOISE_RATIO = 2,
    /* A run below this n shows little but the base cases. */
    SMALLEST_LOW_NOISE_N = 3,

    /* A peak before a fall is needed only roughly, since a verdict gives it a wide margin. */
    RUNS_FOR_A_ROUGH_PEAK = 3,
    /* A slope that is measured over a few frames can be far out, so an early overflow is tried at
     * this multiple of the n that the slope predicts. */
    OVERSHOOT = 4,

    /* A forecast is too rough to give up on until a run has worked for the time limit divided by
     * this. Time that explodes is harder to forecast, so it needs a longer run. */
    RELIABLE_WORK_DIVISOR = 50,
    RELIABLE_EXPLODING_WORK_DIVISOR = 8,
};

struct search search_start(struct run_history *history, const struct query *query,
                           struct search_bounds bounds, size_t stack_bytes) {
    return (struct search){.history = history,
                           .query = query,
                           .findings = {.bounds = bounds, .stack_bytes = stack_bytes}};
}

void search_free(struct search *search) {
    free(search->findings.runs.items);
    free(search->findings.pilot_runs.items);
    free(search->findings.low_noise_runs.items);
}

bool search_is_open(const struct search *search) {
    return search->findings.skipped_for == STOP_NONE && !first_failure(search->findings.runs);
}

bool search_has_overflowed(const struct search *search) {
    return first_that(search->findings.runs, overflowed) != NULL;
}

struct run_request search_request(const struct search *search, unsigned long n) {
    return run_request_at(n, search->findings.stack_bytes);
}

struct observation search_run(struct search *search, unsigned long n) {
    struct observation run = run_or_reuse(search->history, search_request(search, n));
    APPEND(search->findings.runs, run);
    return run;
}

void search_repeat(struct search *search, unsigned long n) {
    struct run_request request = search_request(search, n);
    request.backtrace = search->query->wants_cycle;
    request.scans_memory = true;
    APPEND(search->findings.runs, run_afresh(search->history, request));
}

void search_skip(struct search *search, unsigned long n, enum stop reason) {
    search->findings.skipped_for = reason;
    search->findings.skipped_n = n;
}

/* Returns a smaller n than the one that is too slow, whose run should improve the forecast and take
 * half the time limit at most. Returns NONE if there is none, or if the forecast is reliable. */
static unsigned long step_to_improve_forecast(struct time_trend trend, unsigned long slow_n,
                                              double time_limit) {
    double divisor = trend.explodes ? RELIABLE_EXPLODING_WORK_DIVISOR : RELIABLE_WORK_DIVISOR;
    if (trend.work >= time_limit / divisor)
        return NONE;
    unsigned long n = slow_n;
    while (n > trend.n && seconds_at(trend, n) > time_limit / 2)
        n = trend.n + (n - trend.n) / 2;
    return n > trend.n ? n : NONE;
}

/* Returns n if its run should end in time, and otherwise a step towards it. If there is no such
 * step, it returns NONE and notes in the findings whether that is because time explodes. */
static unsigned long affordable_step(struct search *search, unsigned long n) {
    struct findings *findings = &search->findings;
    /* Code that is declared exponential needs no forecast, unless it refuses large n. */
    if (findings->bounds.exponential && n > findings->bounds.max_n &&
        !first_that(findings->runs, refused)) {
        findings->time_explodes = true;
        return NONE;
    }
    struct time_trend trend = time_trend_up_to(search->history->ordinary_runs, n);
    double time_limit = search->history->limits.seconds;
    if (search->query->ignores_clock || seconds_at(trend, n) <= time_limit)
        return n;
    unsigned long step = step_to_improve_forecast(trend, n, time_limit);
    if (step == NONE)
        findings->time_explodes = trend.explodes;
    return step;
}

bool search_try(struct search *search, unsigned long n) {
    /* The ceiling is run in place of the first n past it, since the stack may overflow there. */
    const struct search_bounds *bounds = &search->findings.bounds;
    if (is_past_ceiling(bounds, n)) {
        if (was_tried(search->findings.runs, bounds->ceiling)) {
            search_skip(search, n, STOP_NO_EVIDENCE);
            return false;
        }
        n = bounds->ceiling;
    }
    unsigned long step = affordable_step(search, n);
    if (step == NONE)
        search_skip(search, n, STOP_TIME);
    else
        search_run(search, step);
    return search_is_open(search);
}

void run_trial_sizes_until(struct search *search, unsigned long top, enough_fn *is_enough) {
    const struct findings *findings = &search->findings;
    while (search_is_open(search) && !is_enough(findings)) {
        unsigned long n = next_trial_size(findings->runs, findings->bounds.first_n, top);
        if (n == NONE || n >= first_n_that(findings->runs, overflowed))
            return;
        search_try(search, n);
    }
}

static bool is_never_enough(const struct findings *findings) {
    (void)findings;
    return false;
}

void run_trial_sizes(struct search *search, unsigned long top) {
    run_trial_sizes_until(search, top, is_never_enough);
}

/* Makes one run inside the bracket. Returns false if there was none to make, or if the search has
 * closed. */
static bool narrow_once(struct search *search, struct pass_condition condition, int *guesses) {
    struct bracket bracket = bracket_of(search->findings.runs, condition);
    if (!search_is_open(search) || bracket.high == NONE || is_exact(bracket))
        return false;
    struct line_fit line = curve_below(&search->findings, bracket.high).line;
    return search_try(search, next_in_bracket(bracket, line, guesses));
}

void narrow_after_guesses(struct search *search, struct pass_condition condition, int guesses) {
    bool can_narrow = true;
    while (can_narrow)
        can_narrow = narrow_once(search, condition, &guesses);
}

void narrow_to_boundary(struct search *search, struct pass_condition condition) {
    narrow_after_guesses(search, condition, NO_GUESSES);
}

void find_peak_before_fall(struct search *search) {
    const struct observation *highest = deepest_that(search->findings.runs, completed);
    if (!highest)
        return;
    const struct observation *next = first_from(search->findings.runs, any_ending, highest->n + 1);
    bool falls =
        next && completed(next->status) && next->peak_stack + FALL_BYTES < highest->peak_stack;
    if (!falls)
        return;

    struct pass_condition stays_high = {
        .from_n = highest->n, .ended = completed, .least_peak = highest->peak_stack - NOISE_BYTES};
    /* A recursion is deepest at the very last n before the fall, so that n is found exactly. */
    if (is_a_recursion(curve_below(&search->findings, next->n).line))
        narrow_to_boundary(search, stays_high);
    int guesses = NO_GUESSES;
    for (int i = 0; i < RUNS_FOR_A_ROUGH_PEAK; i++)
        narrow_once(search, stays_high, &guesses);
}

static bool is_worse_than_findings(const struct observation *run, const struct findings *findings) {
    if (is_fault(run->status) || run->doubt)
        return true;
    /* A run that overflowed has no peak, but it took at least its whole stack. */
    size_t taken = overflowed(run->status) ? run->stack_bytes - run->reserve : run->peak_stack;
    const struct observation *deepest = deepest_that(findings->runs, survived);
    return deepest && taken > deepest->peak_stack + FALL_BYTES;
}

static bool could_change_judgement(unsigned long n, const struct findings *findings) {
    if (findings->bounds.is_fixed && n > findings->bounds.max_n)
        return false;
    return n < first_n_that(findings->runs, overflowed) && !was_tried(findings->runs, n);
}

void retry_suspect_sizes(struct search *search) {
    const struct findings *findings = &search->findings;
    const struct observations *earlier = &search->history->ordinary_runs;
    for (size_t i = 0; i < earlier->count && search_is_open(search); i++) {
        /* This is a copy, because a new run may move the history's list. */
        struct observation run = earlier->items[i];
        if (is_worse_than_findings(&run, findings) && could_change_judgement(run.n, findings))
            search_try(search, run.n);
    }
}

void make_low_noise_runs(struct search *search) {
    struct findings *findings = &search->findings;
    unsigned long boundary = first_n_that(findings->runs, too_deep);
    const struct observation *last_completed = last_below(findings->runs, completed, boundary);
    if (!last_completed || findings->low_noise_runs.count > 0)
        return;

    unsigned long largest = findings->time_explodes ? EXPONENTIAL_MAX_N : LARGEST_LOW_NOISE_N;
    if (last_completed->n < largest)
        largest = last_completed->n;
    unsigned long ratio =
        largest < LARGEST_LOW_NOISE_N ? NARROW_LOW_NOISE_RATIO : WIDE_LOW_NOISE_RATIO;
    for (unsigned long n = largest; n >= SMALLEST_LOW_NOISE_N; n /= ratio) {
        struct run_request request = run_request_at(n, roomy_stack(search->history));
        request.uses_flat_heap = true;
        APPEND(findings->low_noise_runs, run_or_reuse(search->history, request));
    }
}

void try_early_overflow(struct search *search) {
    struct findings *findings = &search->findings;
    if (!findings->time_explodes || first_that(findings->runs, too_deep))
        return;
    /* A stack that explodes along with the time is not filled by one quick descent. */
    if (curve_of_completed_runs(findings->runs).kind == GROWTH_SUPERLINEAR)
        return;
    make_low_noise_runs(search);
    struct line_fit line = {.slope = curve_of_low_noise_runs(findings->low_noise_runs).last_slope};
    if (line.slope <= 0)
        return;

    unsigned long end_n = end_of_line(line, FROM_ZERO, (double)findings->stack_bytes);
    struct observation run = search_run(search, OVERSHOOT * end_n);
    /* Code that has a limit of its own can still be followed to it, so the search opens again. */
    if (refused(run.status)) {
        findings->skipped_for = STOP_NONE;
        findings->time_explodes = false;
    }
}
