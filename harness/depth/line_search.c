/* Finds the boundary of a linear stack in a few runs, where bisection would take dozens. */
#include "depth/line_search.h"

#include <math.h>

enum {
    /* A recursion that is linear has shown its line by this trial size. */
    LARGEST_PILOT_N = 5121,
    /* A line that has risen this far has a slope that is good enough to predict its end. */
    CLEAR_RISE_BYTES = 48 * NOISE_BYTES,
    /* A run at this fraction of a line's end checks the line, and shows what the end will cost. */
    APPROACH_DIVISOR = 8,
    /* A short run says nothing about the time of one whose n is more than this many times larger.
     */
    LONGEST_LEAP = 64,
};

static bool has_enough_pilot_runs(const struct findings *findings) {
    const struct observation *last = last_that(findings->runs, any_ending);
    if (!last)
        return false;
    if (!completed(last->status) || last->n >= LARGEST_PILOT_N)
        return true;
    const struct observation *first = &findings->runs.items[0];
    bool has_risen_clearly = last->peak_stack > first->peak_stack + CLEAR_RISE_BYTES;
    return has_risen_clearly && curve_below(findings, NO_UPPER_BOUND).kind >= GROWTH_LINEAR;
}

void make_pilot_runs(struct search *search) {
    struct run_history *history = search->history;
    struct search_bounds bounds = search->findings.bounds;
    /* The pilot runs are on a large stack, so that the searches on all stacks can share them. If a
     * subject may vary, as a program does, a run on one stack cannot be reused for another. Such a
     * subject gets the largest stack that was asked for, where the runs will be needed anyway. */
    size_t stack_bytes =
        history->subject->may_vary ? history->limits.stack_bytes : roomy_stack(history);
    /* It is has_enough_pilot_runs that usually ends these runs. They may pass max_n, because a
     * short range can end before a line shows, unless the user set it or a larger n is too slow. */
    unsigned long top = bounds.is_fixed || bounds.exponential ? bounds.max_n : LARGEST_N;

    struct search pilot = search_start(history, search->query, bounds, stack_bytes);
    run_trial_sizes_until(&pilot, top, has_enough_pilot_runs);
    /* The pilot search has allocated only this list, which the main search takes over. */
    search->findings.pilot_runs = pilot.findings.runs;
}

/* A query can ask for a boundary beyond some n to be estimated rather than run. Returns that n, or
 * NONE. The author's range is always run, and so is all of a small stack, which fills quickly. */
static unsigned long largest_planned_n(const struct search *search) {
    const struct findings *findings = &search->findings;
    if (findings->stack_bytes <= SMALL_STACK_BYTES)
        return NONE;
    unsigned long planned = search->query->estimates_above;
    if (findings->bounds.has_range && findings->bounds.max_n > planned)
        return findings->bounds.max_n;
    return planned;
}

/* Chooses the first n to run on the search's own stack. It is the end of the line if that is near,
 * and otherwise a point on the way there.
 *
 * `guesses` counts the runs that were aimed at the line's end, here and in the functions below. The
 * search for the exact boundary takes the count over, and the more guesses have missed, the less it
 * trusts the line. */
static unsigned long first_n_on_line(const struct observation *pilot_run, size_t stack_bytes,
                                     struct line_fit line, int *guesses) {
    double room_on_stack =
        (double)stack_bytes - (double)(pilot_run->peak_stack + pilot_run->reserve);
    /* The headroom is the smaller where the code has a stack or a limit of its own. */
    double room = fmin(room_on_stack, (double)pilot_run->headroom);
    unsigned long end_n = end_of_line(line, pilot_run->n, room - line.above);
    if (end_n / APPROACH_DIVISOR > pilot_run->n)
        return end_n / APPROACH_DIVISOR;
    *guesses += 1;
    return end_n;
}

static unsigned long next_n_on_line(const struct findings *findings, struct line_fit line,
                                    int *guesses) {
    const struct observation *last = last_that(findings->runs, completed);
    unsigned long n;
    if (last) {
        struct bracket open_ended = {.low = last, .lowest = last->n + 1, .high = NONE};
        n = next_in_bracket(open_ended, line, guesses);
    } else {
        last = last_that(findings->pilot_runs, completed);
        n = first_n_on_line(last, findings->stack_bytes, line, guesses);
    }
    if (n / LONGEST_LEAP <= last->n)
        return n;
    /* The earlier guesses were made from too far away to say how good the line is, and this
     * shortened leap is no guess at all. So the count starts again. */
    *guesses = NO_GUESSES;
    return LONGEST_LEAP * last->n;
}

static bool is_worth_running(unsigned long n, const struct findings *findings) {
    if (findings->bounds.is_fixed && n > findings->bounds.max_n)
        return false;
    return n >= findings->bounds.first_n && n < first_n_that(findings->pilot_runs, too_deep);
}

int follow_line(struct search *search) {
    const struct findings *findings = &search->findings;
    unsigned long planned_n = largest_planned_n(search);
    int guesses = NO_GUESSES;
    while (search_is_open(search) && !first_that(findings->runs, too_deep)) {
        struct curve curve = curve_below(findings, NO_UPPER_BOUND);
        if (!is_a_recursion(curve.line) || curve.fell)
            break;
        unsigned long n = next_n_on_line(findings, curve.line, &guesses);
        if (!is_worth_running(n, findings))
            break;
        if (n <= planned_n)
            search_try(search, n);
        else if (!was_tried(findings->runs, planned_n))
            search_try(search, planned_n);
        else
            search_skip(search, n, STOP_PLAN);
    }
    /* If a run failed or was skipped, only an estimate is possible. An estimate must start from a
     * run on this stack, so the largest pilot run is made again here. */
    if (!search_is_open(search) && !last_that(findings->runs, completed))
        search_repeat(search, last_n_that(findings->pilot_runs, completed));
    return guesses;
}
