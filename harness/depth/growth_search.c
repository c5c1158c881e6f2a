/* The search for a growth class. */
#include "depth/measures.h"

#include "depth/growth_class.h"
#include "depth/trial_sizes.h"
#include "depth/confirmation.h"
#include "base/memory.h"

enum {
    /* However small a function's sizes are, a class is taken from runs up to here. */
    SHORTEST_REACH = 5121,
    /* A survey that has to look past its reach gives up at this multiple of it. */
    FURTHEST_LOOK = 64,
    /* A line that has been followed this far needs no run of its own. */
    SHARED_LINE_BYTES = 4 << 20,
    /* State that is left behind shows at any n, so the large ones need no second call. */
    CALLED_TWICE_N = 24,
};

/* The deepest runs cost the most, and a stack that has grown this far has shown its class. */
static bool has_filled_half(const struct findings *findings) {
    return curve_of_survey(findings->runs).kind >= GROWTH_LINEAR &&
           (fills_half(deepest_that(findings->runs, completed)) ||
            first_that(findings->runs, refused, 0));
}

/* Takes the runs of other measures, and returns whether they show a line already. */
static bool adopts_a_line(struct search *search, unsigned long reach) {
    struct findings *findings = &search->findings;
    struct evidence earlier = search->book->ordinary;
    for (size_t i = 0; i < earlier.count; i++) {
        struct observation run = earlier.items[i];
        if (completed(run.status) && !run.doubt && !was_tried(findings->runs, run.n))
            APPEND(findings->runs, as_if_on(run, findings->stack_bytes));
    }
    struct curve curve = curve_of_survey(findings->runs);
    return is_a_recursion(curve.line) && !curve.fell &&
           (curve.line.to_n >= reach || curve.line.last_peak >= SHARED_LINE_BYTES);
}

static void survey(struct search *search, unsigned long reach) {
    const struct findings *findings = &search->findings;
    bool keeps_to_reach = findings->goal.is_fixed || findings->goal.exponential;
    unsigned long top = keeps_to_reach || reach > SHORTEST_REACH ? reach : SHORTEST_REACH;
    unsigned long furthest = keeps_to_reach ? top : top * FURTHEST_LOOK;
    for (; top <= furthest; top = rung_above(top)) {
        climb(search, top, has_filled_half);
        if (curve_of_survey(findings->runs).kind != GROWTH_NO_CLASS || !search_is_open(search) ||
            first_that(findings->runs, too_deep, 0))
            break;
    }
    if (curve_of_survey(findings->runs).kind == GROWTH_NO_CLASS)
        pin(search, (struct hurdle){findings->goal.first_n, completed, 0}, 0);
}

struct record measure_growth(struct logbook *book, const struct request *request) {
    struct goal goal = goal_for_growth(book->subject, request, book->limits.stack_bytes);
    struct search search = {book, request, {goal, .stack_bytes = roomy_stack(book)}};
    struct findings *findings = &search.findings;
    bool is_first_measure = !book->ordinary.count;
    if (!adopts_a_line(&search, goal.reach))
        survey(&search, goal.reach);
    revisit_trouble(&search);
    if (curve_of_survey(findings->runs).kind == GROWTH_LINEAR)
        find_cut(&search);
    if (curve_of_survey(findings->runs).kind < GROWTH_LINEAR) {
        findings->time_explodes |= goal.exponential && !goal.is_fixed;
        take_close_up(&search);
        try_first_descent(&search);
    }
    if (!examine(&search, n_of(last_that(findings->runs, completed, NONE)), false)) {
        search_free(&search);
        return measure_growth(book, request);
    }
    const struct observation *small = last_that(findings->runs, completed, CALLED_TWICE_N);
    if (small && is_first_measure) {
        struct probe again = probe_at(small->n, findings->stack_bytes);
        again.twice = true;
        APPEND(findings->runs, logbook_repeat(book, again));
    }
    struct record record = judge_growth(book->subject->name, findings);
    search_free(&search);
    return record;
}
