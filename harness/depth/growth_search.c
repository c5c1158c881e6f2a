/* The search for a growth class. */
#include "depth/measures.h"

#include "base/memory.h"
#include "depth/confirmation.h"
#include "depth/growth_class.h"
#include "depth/trial_sizes.h"

enum {
    /* However small a function's sizes are, a class is taken from runs up to here. */
    SMALLEST_MAX_N = 5121,
    /* A survey that has to look past its largest n to try gives up at this multiple of it. */
    FURTHEST_LOOK = 64,
    /* A line that has been followed this far needs no run of its own. */
    SHARED_LINE_BYTES = 4 << 20,
    /* State that is left behind shows at any n, so the large ones need no second call. */
    CALLED_TWICE_N = 24,
};

/* The deepest runs cost the most, and a stack that has grown this far has shown its class. */
static bool has_filled_half(const struct findings *findings) {
    return curve_of_completed_runs(findings->runs).kind >= GROWTH_LINEAR &&
           (fills_half(deepest_that(findings->runs, completed)) ||
            first_that(findings->runs, refused, 0));
}

/* Takes the runs of other measures, and returns whether they show a line already. */
static bool adopts_a_line(struct search *search, unsigned long max_n) {
    struct findings *findings = &search->findings;
    struct observations earlier = search->history->ordinary_runs;
    for (size_t i = 0; i < earlier.count; i++) {
        struct observation run = earlier.items[i];
        if (completed(run.status) && !run.doubt && !was_tried(findings->runs, run.n))
            APPEND(findings->runs, with_stack_size(run, findings->stack_bytes));
    }
    struct curve curve = curve_of_completed_runs(findings->runs);
    return is_a_recursion(curve.line) && !curve.fell &&
           (curve.line.to_n >= max_n || curve.line.last_peak >= SHARED_LINE_BYTES);
}

static void survey(struct search *search, unsigned long max_n) {
    const struct findings *findings = &search->findings;
    bool stops_at_max_n = findings->bounds.is_fixed || findings->bounds.exponential;
    unsigned long top = stops_at_max_n || max_n > SMALLEST_MAX_N ? max_n : SMALLEST_MAX_N;
    unsigned long furthest = top;
    if (!stops_at_max_n)
        furthest = top > LARGEST_N / FURTHEST_LOOK ? LARGEST_N : top * FURTHEST_LOOK;
    for (; top <= furthest; top = trial_size_above(top)) {
        run_trial_sizes(search, top, has_filled_half);
        if (curve_of_completed_runs(findings->runs).kind != GROWTH_NO_CLASS ||
            !search_is_open(search) || first_that(findings->runs, too_deep, 0))
            break;
    }
    if (curve_of_completed_runs(findings->runs).kind == GROWTH_NO_CLASS)
        narrow_to_boundary(search, (struct pass_condition){findings->bounds.first_n, completed, 0},
                           0);
}

struct record measure_growth(struct run_history *history, const struct query *query) {
    struct search_bounds bounds =
        bounds_for_growth(history->subject, query, history->limits.stack_bytes);
    struct search search = {history, query, {bounds, .stack_bytes = roomy_stack(history)}};
    struct findings *findings = &search.findings;
    bool is_first_measure = !history->ordinary_runs.count;
    if (!adopts_a_line(&search, bounds.max_n))
        survey(&search, bounds.max_n);
    retry_suspect_sizes(&search);
    if (curve_of_completed_runs(findings->runs).kind == GROWTH_LINEAR)
        find_peak_before_fall(&search);
    if (curve_of_completed_runs(findings->runs).kind < GROWTH_LINEAR) {
        findings->time_explodes |= bounds.exponential && !bounds.is_fixed;
        make_low_noise_runs(&search);
        try_early_overflow(&search);
    }
    if (!confirm_completion(&search, n_of(last_that(findings->runs, completed, NONE)), false)) {
        search_free(&search);
        return measure_growth(history, query);
    }
    const struct observation *small = last_that(findings->runs, completed, CALLED_TWICE_N);
    if (small && is_first_measure) {
        struct run_request again = run_request_at(small->n, findings->stack_bytes);
        again.calls_twice = true;
        APPEND(findings->runs, run_afresh(history, again));
    }
    struct record record = judge_growth(history->subject->name, findings);
    search_free(&search);
    return record;
}
