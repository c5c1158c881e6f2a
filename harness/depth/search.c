#include "depth/search.h"

#include "depth/forecast.h"
#include "depth/growth_class.h"
#include "depth/trial_sizes.h"
#include "depth/verdict.h"
#include "base/memory.h"

#include <stdlib.h>

/* A close-up goes down from here in steps of 16, which even an inlined logarithm rises over. */
enum { CLOSE_UP_N = 5120 };

void search_free(struct search *search) {
    free(search->findings.runs.items);
    free(search->findings.scouted.items);
    free(search->findings.close_up.items);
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
    if (findings->goal.exponential && n > findings->goal.reach &&
        !first_that(findings->runs, refused, 0)) {
        search->findings.time_explodes = true;
        return NONE;
    }
    struct pace pace = pace_up_to(search->book->ordinary, n);
    double limit = search->book->limits.seconds;
    if (search->request->ignores_clock || seconds_at(pace, n) <= limit)
        return n;
    while (n > pace.n && seconds_at(pace, n) > limit / 2)
        n = pace.n + (n - pace.n) / 2;
    if (n > pace.n && pace.work < limit / (pace.explodes ? 8 : 50))
        return n;
    search->findings.time_explodes = pace.explodes;
    return NONE;
}

bool search_try(struct search *search, unsigned long n) {
    unsigned long step = affordable_step(search, n);
    if (step == NONE)
        search_skip(search, n, STOP_TIME);
    else
        APPEND(search->findings.runs,
               logbook_run(search->book, probe_at(step, search->findings.stack_bytes)));
    return search_is_open(search);
}

void climb(struct search *search, unsigned long top, bool (*is_enough)(const struct findings *)) {
    const struct findings *findings = &search->findings;
    for (unsigned long n; search_is_open(search) && !(is_enough && is_enough(findings)) &&
                          (n = next_rung(findings->runs, findings->goal.first_n, top)) <
                              n_of(first_that(findings->runs, overflowed, 0));)
        search_try(search, n);
}

/* Makes one run inside the bracket. Returns whether there was one to make. */
static bool narrow(struct search *search, struct hurdle hurdle, int *misses) {
    struct bracket bracket = bracket_of(search->findings.runs, hurdle);
    if (!search_is_open(search) || bracket.high == NONE || is_pinned(bracket))
        return false;
    struct line_fit line = curve_below(&search->findings, bracket.high).line;
    return search_try(search, next_in_bracket(bracket, line, misses));
}

void pin(struct search *search, struct hurdle hurdle, int misses) {
    while (narrow(search, hurdle, &misses)) {
    }
}

void find_cut(struct search *search) {
    /* The top of a tooth is needed only roughly, since it is given a wide margin. */
    enum { RUNS_FOR_A_TOOTH = 3 };
    const struct observation *top = deepest_that(search->findings.runs, completed);
    const struct observation *next =
        top ? first_that(search->findings.runs, any_ending, top->n + 1) : NULL;
    if (!next || !completed(next->status) || next->peak_stack + FALL_BYTES >= top->peak_stack)
        return;
    struct hurdle hurdle = {top->n, completed, top->peak_stack - NOISE_BYTES};
    if (is_a_recursion(curve_below(&search->findings, next->n).line))
        pin(search, hurdle, 0);
    for (int runs = 0, misses = 0; runs < RUNS_FOR_A_TOOTH; runs++)
        narrow(search, hurdle, &misses);
}

void revisit_trouble(struct search *search) {
    const struct findings *findings = &search->findings;
    for (size_t i = 0; i < search->book->ordinary.count && search_is_open(search); i++) {
        struct observation run = search->book->ordinary.items[i];
        const struct observation *deepest = deepest_that(findings->runs, survived);
        size_t taken = overflowed(run.status) ? run.stack_bytes - run.reserve : run.peak_stack;
        bool is_trouble = is_fault(run.status) || run.doubt ||
                          (deepest && taken > deepest->peak_stack + FALL_BYTES);
        if (is_trouble && run.n < n_of(first_that(findings->runs, overflowed, 0)) &&
            !was_tried(findings->runs, run.n) &&
            !(findings->goal.is_fixed && run.n > findings->goal.reach))
            search_try(search, run.n);
    }
}

void take_close_up(struct search *search) {
    struct findings *findings = &search->findings;
    const struct observation *last =
        last_that(findings->runs, completed, n_of(first_that(findings->runs, too_deep, 0)));
    if (!last || findings->close_up.count)
        return;
    unsigned long n = findings->time_explodes ? EXPONENTIAL_REACH : CLOSE_UP_N;
    n = last->n < n ? last->n : n;
    for (unsigned long ratio = n < CLOSE_UP_N ? 2 : 16; n > 2; n /= ratio) {
        struct probe probe = probe_at(n, roomy_stack(search->book));
        probe.steady = true;
        APPEND(findings->close_up, logbook_run(search->book, probe));
    }
}

void try_first_descent(struct search *search) {
    /* The slope of a few stairs can be far out. */
    enum { OVERSHOOT = 4 };
    struct findings *findings = &search->findings;
    if (!findings->time_explodes || first_that(findings->runs, too_deep, 0) ||
        curve_of_survey(findings->runs).kind == GROWTH_SUPERLINEAR)
        return;
    take_close_up(search);
    struct line_fit line = {.slope = curve_of_close_up(findings->close_up).last_slope};
    if (line.slope <= 0)
        return;
    unsigned long n = OVERSHOOT * end_of_line(line, 0, (double)findings->stack_bytes);
    struct observation run = logbook_run(search->book, probe_at(n, findings->stack_bytes));
    APPEND(findings->runs, run);
    /* Code that has a limit of its own can still be followed to it. */
    if (refused(run.status)) {
        findings->skipped_for = STOP_NONE;
        findings->time_explodes = false;
    }
}
