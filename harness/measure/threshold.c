/* The search for a threshold. It only chooses runs: analysis/verdict.h says what they show. */
#include "measure/depth.h"

#include "analysis/cycle.h"
#include "analysis/growth.h"
#include "analysis/ladder.h"
#include "analysis/prediction.h"
#include "measure/boundary.h"
#include "measure/irregular.h"
#include "model/memory.h"

#include <math.h>
#include <stdlib.h>

/* Covers the reach, and goes on for as long as a safe verdict needs. */
static void climb(struct search *search) {
    const struct findings *findings = &search->findings;
    unsigned long reach = findings->goal.reach;
    while (search_is_open(search) && !search_has_overflowed(search) &&
           !first_unseen(findings->runs)) {
        unsigned long top = n_of(last_that(findings->runs, any_ending, NONE));
        unsigned long n = next_rung(findings->runs, findings->goal.first_n, reach);
        /* A search that followed a line may have leapt far past the reach. */
        if (n == NONE && !is_covered(findings->runs, findings->goal.first_n, top))
            n = next_rung(findings->runs, findings->goal.first_n, top);
        if (n == NONE && must_go_further(findings))
            n = rung_above(top);
        if (n == NONE && !has_both_parities_at(findings->runs, findings->goal.first_n, top))
            n = top - 1;
        if (n == NONE)
            return;
        search_try(search, n);
        if (first_that(findings->runs, refused, 0) && !search_has_overflowed(search))
            pin_boundary(search, completed);
    }
}

/* No run near the boundary could finish, but one that is well past it overflows at once. */
static void bracket_exponential(struct search *search) {
    struct findings *findings = &search->findings;
    if (!search_try(search, findings->goal.reach) || first_that(findings->runs, too_deep, 0))
        return;
    struct bracket bracket = bracket_of(findings->runs, completed, 0, findings->slope);
    double estimate = (double)predicted_n(&bracket, findings->stack_bytes);
    bool ignores_clock = search->request->ignores_clock;
    /* The nearer try needs a short time limit, so a baseline goes without it. */
    const double overshoots[] = {4, 1.1};
    for (size_t i = 0; i < (ignores_clock ? 1 : COUNT_OF(overshoots)); i++) {
        struct observation run =
            run_first_descent(search->book, (unsigned long)fmin(estimate * overshoots[i], 0x1p62),
                              findings->stack_bytes, ignores_clock);
        if (run.status != STATUS_TIMEOUT)
            APPEND(findings->runs, run);
        if (!overflowed(run.status))
            break;
    }
    /* Code that has a limit of its own can still be followed to it. */
    if (!first_that(findings->runs, refused, 0))
        findings->skipped_for = STOP_TIME;
}

static void pin_both_boundaries(struct search *search) {
    pin_boundary(search, completed);
    if (first_that(search->findings.runs, refused, 0))
        pin_boundary(search, survived);
}

static void find_threshold(struct search *search) {
    struct findings *findings = &search->findings;
    struct logbook *book = search->book;
    take_close_up(book, &findings->goal, search->request, false);
    const struct observation *fault = first_that(book->close_up, is_fault, 0);
    if (fault) {
        APPEND(findings->runs, *fault);
        return;
    }
    /* A rise that has only just started may be a line that start-up has hidden until now. */
    struct shape shape = shape_of_close_up(book->close_up);
    if (shape.is_rising && (shape.kind == GROWTH_LINEAR || shape.kind == GROWTH_NO_CLASS ||
                            (shape.kind == GROWTH_SUPERLINEAR && findings->goal.exponential)))
        findings->slope = shape.slope;
    if (findings->slope > 0 && !findings->goal.exponential)
        follow_line(search);
    else if (findings->slope > 0 && !findings->goal.is_fixed)
        bracket_exponential(search);
    pin_boundary(search, completed);
    climb(search);
    look_between_rungs(search);
    pin_both_boundaries(search);
    if (search_has_overflowed(search))
        look_past_overflow(search);
    if (book->subject->may_vary)
        confirm_boundary(search);
}

/* Every rung is really run, whatever a forecast says, unless the answer is already no. */
static void cover_up_to(struct search *search, unsigned long top) {
    struct findings *findings = &search->findings;
    for (unsigned long n; n_of(first_that(findings->runs, too_deep, 0)) > top &&
                          n_of(first_failure(findings->runs)) > top &&
                          (n = next_rung(findings->runs, findings->goal.first_n, top)) != NONE;)
        APPEND(findings->runs, logbook_run(search->book, n, findings->stack_bytes));
    pin_both_boundaries(search);
    /* What lay past the reach may have given a safe verdict more to show. */
    climb(search);
    pin_both_boundaries(search);
}

static void add_cycle(struct record *record, struct search *search) {
    const struct findings *findings = &search->findings;
    struct threshold *threshold = &record->threshold;
    struct observation run = {0};
    /* Where the boundary moves from run to run, only a larger n is sure to overflow again. */
    int tries = record->status == STATUS_IRREGULAR ? 3 : 1;
    for (int i = 0; i < tries && !run.backtrace && threshold->overflows_at <= LARGEST_N >> i; i++) {
        run =
            logbook_probe(search->book, (struct probe){.n = threshold->overflows_at << i,
                                                       .limits.stack_bytes = findings->stack_bytes,
                                                       .backtrace = true});
        threshold->probes++;
    }
    if (!run.backtrace)
        return;
    threshold->cycle = cycle_in(run.backtrace);
    /* Only a line has a number of bytes for each level. */
    if (findings->slope <= 0 || races_a_compiler(findings->runs))
        return;
    double slope =
        bracket_of(findings->runs, survived, findings->goal.first_n, findings->slope).slope;
    threshold->cycle = fewest_levels_of(threshold->cycle, slope);
    threshold->cycle_levels = levels_in(threshold->cycle, slope);
}

struct record measure_threshold(struct logbook *book, const struct request *request,
                                size_t stack_bytes, const char **shortfall) {
    struct search search = {book,
                            request,
                            {.goal = goal_for_threshold(book->subject, request, stack_bytes),
                             .stack_bytes = stack_bytes}};
    find_threshold(&search);
    if (request->at_least != NONE) {
        unsigned long first_n = book->subject->first_n;
        unsigned long top = request->at_least > first_n ? request->at_least : first_n;
        cover_up_to(&search, top);
        *shortfall = shortfall_from(&search.findings, top);
    }
    struct record record = judge_threshold(book->subject->name, &search.findings);
    if (request->wants_cycle && record.threshold.verdict == VERDICT_OVERFLOWS)
        add_cycle(&record, &search);
    free(search.findings.runs.items);
    return record;
}
