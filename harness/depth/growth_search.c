/* The search for a growth class. It runs the trial sizes on a roomy stack until their peaks show a
 * class, and then makes the further runs that could prove that class wrong. */
#include "depth/measures.h"

#include "base/memory.h"
#include "depth/confirmation.h"
#include "depth/growth_class.h"
#include "depth/trial_sizes.h"

enum {
    /* However small a function's own sizes are, a class needs runs up to this trial size. */
    SMALLEST_MAX_N = 5121,
    /* A search that must look past its largest n to try gives up at this multiple of it. */
    FURTHEST_MULTIPLE = 64,
    /* A line that other measures have followed this far needs no further runs. */
    LONG_LINE_BYTES = 4 << 20,
    /* State that a call leaves behind shows at any n, so a quick run below this n looks for it. */
    CALLED_TWICE_BELOW_N = 24,
};

static enum growth_class class_so_far(const struct findings *findings) {
    return curve_of_completed_runs(findings->runs).kind;
}

/* The completed runs of other measures count as runs on the roomy stack. */
static void adopt_earlier_runs(struct search *search) {
    struct findings *findings = &search->findings;
    struct observations earlier = search->history->ordinary_runs;
    for (size_t i = 0; i < earlier.count; i++) {
        struct observation run = earlier.items[i];
        if (completed(run.status) && !run.doubt && !was_tried(findings->runs, run.n))
            APPEND(findings->runs, with_stack_size(run, findings->stack_bytes));
    }
}

static bool shows_a_long_line(const struct findings *findings) {
    struct curve curve = curve_of_completed_runs(findings->runs);
    if (!is_a_recursion(curve.line) || curve.fell)
        return false;
    return curve.line.to_n >= findings->bounds.max_n || curve.line.last_peak >= LONG_LINE_BYTES;
}

/* The deepest runs cost the most. Fast growth needs no more of them once it has filled half of the
 * stack, or has met the code's own limit. */
static bool has_shown_fast_growth(const struct findings *findings) {
    if (class_so_far(findings) < GROWTH_LINEAR)
        return false;
    return fills_half(deepest_that(findings->runs, completed)) ||
           first_that(findings->runs, refused);
}

/* Runs the trial sizes up to the largest n to try, and further while the class is unclear. */
static void run_until_class_shows(struct search *search) {
    const struct findings *findings = &search->findings;
    unsigned long top = findings->bounds.max_n;
    unsigned long furthest = top;
    if (!findings->bounds.is_fixed && !findings->bounds.exponential) {
        if (top < SMALLEST_MAX_N)
            top = SMALLEST_MAX_N;
        furthest = top > LARGEST_N / FURTHEST_MULTIPLE ? LARGEST_N : top * FURTHEST_MULTIPLE;
    }
    while (top <= furthest) {
        run_trial_sizes_until(search, top, has_shown_fast_growth);
        bool can_go_further = search_is_open(search) && !first_that(findings->runs, too_deep);
        if (class_so_far(findings) != GROWTH_NO_CLASS || !can_go_further)
            break;
        top = trial_size_above(top);
    }
    /* If a low boundary has left too few points, the runs that narrow it add some more. */
    if (class_so_far(findings) == GROWTH_NO_CLASS)
        narrow_to_boundary(search, must_complete(findings));
}

/* A stack that seems to grow slowly may hide faster growth, under malloc's noise or beyond the n at
 * which time explodes. */
static void look_for_hidden_growth(struct search *search) {
    struct findings *findings = &search->findings;
    if (findings->bounds.exponential && !findings->bounds.is_fixed)
        findings->time_explodes = true;
    make_low_noise_runs(search);
    try_early_overflow(search);
}

static void check_second_call(struct search *search) {
    struct findings *findings = &search->findings;
    const struct observation *small = last_below(findings->runs, completed, CALLED_TWICE_BELOW_N);
    if (!small)
        return;
    struct run_request request = search_request(search, small->n);
    request.calls_twice = true;
    APPEND(findings->runs, run_afresh(search->history, request));
}

/* Makes the runs that the class rests on. Returns false if the search must start again. */
static bool gather_findings(struct search *search) {
    const struct findings *findings = &search->findings;
    bool is_first_measure = search->history->ordinary_runs.count == 0;

    adopt_earlier_runs(search);
    if (!shows_a_long_line(findings))
        run_until_class_shows(search);
    retry_suspect_sizes(search);
    if (class_so_far(findings) == GROWTH_LINEAR)
        find_peak_before_fall(search);
    if (class_so_far(findings) < GROWTH_LINEAR)
        look_for_hidden_growth(search);
    if (!confirm_runs_for_growth(search))
        return false;
    /* In a bench, the peak stack is measured first, and that has made a second call already. */
    if (is_first_measure)
        check_second_call(search);
    return true;
}

struct record measure_growth(struct run_history *history, const struct query *query) {
    struct search_bounds bounds =
        bounds_for_growth(history->subject, query, history->limits.stack_bytes);
    struct search search = search_start(history, query, bounds, roomy_stack(history));
    while (!gather_findings(&search)) {
        search_free(&search);
        search = search_start(history, query, bounds, roomy_stack(history));
    }
    struct record record = judge_growth(history->subject->name, &search.findings);
    search_free(&search);
    return record;
}
