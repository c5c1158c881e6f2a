/* The search for a threshold: the first n that is too deep for a stack of a given size.
 *
 * The search first looks for that n by the quickest way. If nothing overflows, it goes on to make
 * all the runs that a safe verdict needs. Each step does nothing if it has nothing to add. */
#include "depth/measures.h"

#include "base/memory.h"
#include "depth/confirmation.h"
#include "depth/limit_kind.h"
#include "depth/line_search.h"
#include "depth/safety.h"
#include "depth/silent_limit.h"
#include "depth/threshold_cycle.h"
#include "depth/trial_sizes.h"
#include "depth/verdict.h"

/* The estimates that could be checked were within 0.01%. A margin of 0.1% is ten times that. */
enum { ESTIMATE_MARGIN_DIVISOR = 1000 };

/* There can be two boundaries, since code that refuses from one n may overflow from a larger one.
 */
static void narrow_boundaries_after(struct search *search, int guesses) {
    const struct findings *findings = &search->findings;
    struct pass_condition must_survive = {.from_n = findings->bounds.first_n, .ended = survived};
    narrow_after_guesses(search, must_complete(findings), guesses);
    narrow_to_boundary(search, must_survive);
}

static void narrow_boundaries(struct search *search) {
    narrow_boundaries_after(search, NO_GUESSES);
}

/* An exponential subject's largest n is too small to fit a line to, so the low-noise runs must tell
 * whether its stack grows. If it does, the attempt at a larger n records that time explodes. */
static void try_largest_exponential_n(struct search *search) {
    const struct findings *findings = &search->findings;
    unsigned long max_n = findings->bounds.max_n;
    if (last_n_that(findings->pilot_runs, completed) != max_n)
        return;
    if (!search_try(search, max_n))
        return;
    make_low_noise_runs(search);
    if (!first_that(findings->runs, too_deep) && must_go_further(findings))
        search_try(search, trial_size_above(max_n));
}

static void go_straight_to_boundary(struct search *search) {
    if (search->findings.bounds.exponential) {
        try_largest_exponential_n(search);
        return;
    }
    int guesses = follow_line(search);
    narrow_boundaries_after(search, guesses);
}

/* The n that the query expects to complete, raised to the subject's first n; or NONE. */
static unsigned long required_n(const struct search *search) {
    unsigned long first_n = search->findings.bounds.first_n;
    return search->query->at_least > first_n ? search->query->at_least : first_n;
}

static bool has_run_that_fell_short(struct observations runs, unsigned long required) {
    return first_n_that(runs, too_deep) <= required || n_of(first_failure(runs)) <= required;
}

/* The user has asked for these sizes, so they are run whatever the forecast of their time says. */
static void cover_required_n(struct search *search) {
    const struct findings *findings = &search->findings;
    unsigned long required = required_n(search);
    if (required == NONE)
        return;
    while (!has_run_that_fell_short(findings->runs, required)) {
        unsigned long n = next_trial_size(findings->runs, findings->bounds.first_n, required);
        if (n == NONE)
            break;
        search_run(search, n);
    }
    narrow_boundaries(search);
}

/* Runs every trial size up to the largest n to try, and further while a safe verdict needs it. */
static void cover_max_n(struct search *search) {
    const struct findings *findings = &search->findings;
    unsigned long top = findings->bounds.max_n;
    while (top != NONE && search_is_open(search) && !search_has_overflowed(search)) {
        run_trial_sizes(search, top);
        find_peak_before_fall(search);
        narrow_boundaries(search);

        unsigned long tried_to = last_n_that(findings->runs, any_ending);
        if (tried_to > top)
            top = tried_to; /* A verdict must hold up to the largest n that any step has run. */
        else if (must_go_further(findings))
            top = trial_size_above(top);
        else
            return;
    }
}

/* Where a library's scratch space is what overflows, a larger n may fit again. One run at the
 * largest n to try shows whether the boundary is irregular in that way. */
static void look_past_overflow(struct search *search) {
    struct findings *findings = &search->findings;
    unsigned long overflows_at = first_n_that(findings->runs, overflowed);
    if (!search_is_open(search) || overflows_at >= findings->bounds.max_n / 2)
        return;
    struct curve curve = curve_below(findings, overflows_at);
    if (is_a_recursion(curve.line) || curve.kind == GROWTH_SUPERLINEAR)
        return;
    struct run_request request = search_request(search, findings->bounds.max_n);
    struct observation run = run_or_reuse(search->history, request);
    /* The verdict does not need this run, so a timeout in it must not close the search. */
    if (is_evidence(run.status))
        APPEND(findings->runs, run);
}

/* Makes the runs that the verdict rests on. Returns false if the search must start again. */
static bool gather_findings(struct search *search) {
    make_pilot_runs(search);
    go_straight_to_boundary(search);
    cover_required_n(search);
    cover_max_n(search);

    try_early_overflow(search);
    retry_suspect_sizes(search);
    /* Those two steps may have found a new boundary, or have run a larger n than any before. */
    narrow_boundaries(search);
    cover_max_n(search);

    look_past_overflow(search);
    if (search->history->subject->may_vary)
        confirm_boundary(search);
    if (!confirm_runs_for_threshold(search, required_n(search)))
        return false;

    find_silent_limit(search);
    /* That step may have run into an overflow just below the limit. */
    narrow_boundaries(search);
    return true;
}

/* A recursion overflows on its way down, so a run just past the boundary is often quick even where
 * the run that completes is far too slow. If this run times out too, it shows nothing, and the
 * findings stay as they were. */
static void run_just_past(struct search *search, unsigned long estimate) {
    struct subject *subject = search->history->subject;
    unsigned long margin = estimate / ESTIMATE_MARGIN_DIVISOR + MOST_LEVELS_PER_FRAME;
    struct run_request request = {.n = estimate + margin,
                                  .limits = search->history->limits,
                                  .backtrace = search->query->wants_cycle};
    request.limits.stack_bytes = search->findings.stack_bytes;
    /* The run stays out of the history, or the search for growth would try to complete it on a
     * larger stack. */
    struct observation run = subject->run(subject, &request);
    if (is_evidence(run.status) || is_fault(run.status))
        APPEND(search->findings.runs, run);
}

/* `estimate` may be NONE. */
static bool should_confirm(const struct search *search, unsigned long estimate) {
    const struct search_bounds *bounds = &search->findings.bounds;
    if (!search->query->confirms_estimate || estimate == NONE)
        return false;
    return !bounds->is_fixed || estimate <= bounds->max_n;
}

/* Judges the findings. If that gives only an estimate, the query may ask for one more run. */
static struct record reach_verdict(struct search *search) {
    struct case_name name = search->history->subject->name;
    struct record record = judge_threshold(name, &search->findings);
    if (!should_confirm(search, record.threshold.estimated_at))
        return record;
    run_just_past(search, record.threshold.estimated_at);
    return judge_threshold(name, &search->findings);
}

static void add_cycle_if_wanted(struct record *record, const struct search *search) {
    struct observations runs = search->findings.runs;
    if (search->query->wants_cycle && record->threshold.verdict == VERDICT_OVERFLOWS)
        add_cycle_of_overflow(record, search->history, runs);
    else if (search->query->wants_any_cycle && runs.count > 0)
        add_cycle_of_deepest_run(record, search->history, runs);
}

static void add_limit_kind(struct record *record, const struct search *search) {
    unsigned long refuses_at = record->threshold.refuses_at;
    if (refuses_at < SMALLEST_LIMIT || is_fault(record->status))
        return;
    struct observations runs = search->findings.runs;
    for (size_t i = 0; i < runs.count; i++) {
        if (runs.items[i].n == refuses_at && runs.items[i].status == STATUS_REFUSED) {
            record->threshold.limit_kind = find_limit_kind(search->history, &runs.items[i]);
            return;
        }
    }
}

struct record measure_threshold(struct run_history *history, const struct query *query,
                                size_t stack_bytes, const char **shortfall) {
    struct search_bounds bounds = bounds_for_threshold(history->subject, query, stack_bytes);
    struct search search = search_start(history, query, bounds, stack_bytes);
    while (!gather_findings(&search)) {
        search_free(&search);
        search = search_start(history, query, bounds, stack_bytes);
    }
    if (query->at_least != NONE)
        *shortfall = shortfall_from(&search.findings, required_n(&search));
    struct record record = reach_verdict(&search);
    add_cycle_if_wanted(&record, &search);
    add_limit_kind(&record, &search);
    search_free(&search);
    return record;
}
