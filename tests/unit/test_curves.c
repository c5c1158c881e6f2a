/* The line fit, the classifier, the bracketing search and the forecast, on made-up runs. */
#include "unit.h"

#include "base/memory.h"
#include "depth/bracket.h"
#include "depth/forecast.h"
#include "depth/trial_sizes.h"
#include "depth/verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STACK = 1 << 20, TOP = 100000 };

/* Makes up a run at each trial size up to TOP. Each starts as a completed run with a peak of 300 B,
 * and `edit` then changes it. The caller frees the runs. */
static struct findings trial_runs_after(void (*edit)(struct observation *run)) {
    struct findings findings = {.bounds = {.max_n = TOP}, .stack_bytes = STACK};
    unsigned long n = next_trial_size(findings.runs, 0, TOP);
    while (n != NONE) {
        struct observation run = {.n = n, .stack_bytes = STACK, .peak_stack = 300};
        edit(&run);
        run.headroom = STACK - run.peak_stack;
        run.least_room = run.headroom;
        APPEND(findings.runs, run);
        n = next_trial_size(findings.runs, 0, TOP);
    }
    return findings;
}

static struct record judged(struct findings findings) {
    struct record record =
        judge_threshold((struct case_name){"f", "s", "b", .kind = SUBJECT_CASE}, &findings);
    free(findings.runs.items);
    return record;
}

#define EDIT(name) static void name(struct observation *run)
#define VERDICT(edit) judged(trial_runs_after(edit)).threshold.verdict

static struct curve curve_after(void (*edit)(struct observation *run)) {
    struct findings findings = trial_runs_after(edit);
    struct curve curve = curve_of(findings.runs, completed, FROM_ZERO, NO_UPPER_BOUND);
    free(findings.runs.items);
    return curve;
}

EDIT(falls_at_the_end) {
    run->peak_stack += run->n < TOP / 2 ? 5000 : 0;
}
EDIT(starts_under_start_up) {
    run->peak_stack = run->n < 20000 ? 160000 : 8 * run->n;
}
EDIT(has_large_steps) {
    run->peak_stack += run->n / 9 * 2048;
}
EDIT(falls_and_then_is_a_root) {
    run->peak_stack += run->n == 8 ? 9000 : (size_t)(3000 * sqrt((double)run->n));
    run->peak_stack -= run->n == 15 ? 9000 : 0;
}
EDIT(creeps_as_malloc_does) {
    const unsigned long steps_at[] = {3000, 6000, 9000, 30000};
    for (size_t i = 0; i < COUNT_OF(steps_at); i++)
        if (run->n > steps_at[i])
            run->peak_stack += 100;
}

TEST(each_curve_gets_its_class) {
    assert_false(curve_after(falls_at_the_end).is_rising);
    assert_int_equal(curve_after(starts_under_start_up).kind, GROWTH_LINEAR);
    assert_true(curve_after(has_large_steps).line.holds);
    assert_int_equal(curve_after(falls_and_then_is_a_root).kind, GROWTH_SUBLINEAR);
    assert_int_equal(curve_after(creeps_as_malloc_does).kind, GROWTH_CONSTANT);
}

EDIT(is_flat) {
    (void)run;
}
EDIT(spikes_when_refused) {
    run->status = run->n > 100 ? STATUS_REFUSED : STATUS_OK;
    run->peak_stack += run->n == 903 ? 90000 : 0;
}
EDIT(has_a_high_peak) {
    run->peak_stack += run->n > 500 && run->n < 5000 ? STACK * 2 / 3 : 0;
}
EDIT(has_a_high_peak_at_the_end) {
    run->peak_stack += run->n == TOP - 1 ? STACK * 2 / 3 : STACK * 2 / 3 - 5000;
}
EDIT(has_one_when_refused) {
    run->status = run->n > 100 ? STATUS_REFUSED : STATUS_OK;
    has_a_high_peak_at_the_end(run);
}
EDIT(has_one_on_a_lesser_stack) {
    run->is_of_program = true;
    run->of_program.fills_half_a_stack = run->n == 903;
}
EDIT(is_a_line) {
    run->peak_stack += 2 * run->n;
}
EDIT(is_a_line_under_the_noise) {
    run->peak_stack += run->n / 110;
}
EDIT(always_refuses) {
    run->status = STATUS_REFUSED;
}
EDIT(crashes_out_of_sight) {
    run->status = run->n > 5000 ? STATUS_CRASHED : STATUS_OK;
    run->doubt = "it runs elsewhere";
    run->has_unseen_stack = true;
}

TEST(the_judge_needs_no_help_from_the_search) {
    assert_int_equal(VERDICT(is_flat), VERDICT_FITS);
    void (*const doubtful[])(struct observation *) = {
        spikes_when_refused,        has_a_high_peak,
        has_a_high_peak_at_the_end, has_one_when_refused,
        has_one_on_a_lesser_stack,  is_a_line,
        is_a_line_under_the_noise,  always_refuses};
    for (size_t i = 0; i < COUNT_OF(doubtful); i++)
        assert_int_equal(VERDICT(doubtful[i]), VERDICT_INCONCLUSIVE);
    assert_string_equal(judged(trial_runs_after(crashes_out_of_sight)).cause, "it runs elsewhere");
}

EDIT(rises_to_an_overflow) {
    run->status = run->n == TOP ? STATUS_OVERFLOW : STATUS_OK;
    run->peak_stack = STACK - 10 * (TOP - run->n);
}
EDIT(does_so_in_doubt) {
    rises_to_an_overflow(run);
    run->doubt = run->n == 903 ? "it runs elsewhere" : NULL;
}
EDIT(stays_near_the_end) {
    rises_to_an_overflow(run);
    run->peak_stack = STACK - 100;
}

TEST(a_limit_needs_a_rise_that_was_seen) {
    assert_int_equal(judged(trial_runs_after(rises_to_an_overflow)).threshold.safe_limit,
                     TOP / 2 - 1);
    assert_int_equal(judged(trial_runs_after(does_so_in_doubt)).threshold.safe_limit, NONE);
    assert_int_equal(judged(trial_runs_after(stays_near_the_end)).threshold.safe_limit, NONE);
}

TEST(a_boundary_moves_if_runs_at_one_n_end_otherwise_or_take_other_amounts) {
    struct observation runs[] = {
        {.n = 9, .status = STATUS_OVERFLOW}, {.n = 8}, {.n = 8, .peak_stack = 200}};
    struct observations all = {runs, COUNT_OF(runs)};
    assert_false(boundary_moves(all));
    runs[2].peak_stack = 300;
    assert_true(boundary_moves(all));
    runs[2] = (struct observation){.n = 9};
    assert_true(boundary_moves(all));
}

TEST(a_bracket_is_narrowed_by_the_line_for_as_long_as_that_helps) {
    struct observation low = {.n = 1000, .headroom = 16000};
    struct line_fit line = {.holds = true, .slope = 16, .above = 64, .below = 32};
    struct bracket bracket = {&low, 1001, 3000};
    assert_int_equal(next_in_bracket(bracket, line, &(int){0}), 1996);
    bracket.high = 1201;
    assert_int_equal(next_in_bracket(bracket, line, &(int){0}), 1101);
    low.headroom = 80;
    assert_int_equal(next_in_bracket(bracket, line, &(int){0}), 1002);
    assert_int_equal(next_in_bracket(bracket, line, &(int){7}), 1032);
}

static double forecast(double start_up, double at_100, double at_200, unsigned long n) {
    struct observation runs[] = {{.n = 1, .seconds = start_up},
                                 {.n = 100, .seconds = at_100},
                                 {.n = 200, .seconds = at_200}};
    return seconds_at(time_trend_up_to((struct observations){runs, COUNT_OF(runs)}, n), n);
}

TEST(a_forecast_makes_little_of_noise) {
    assert_true(fabs(forecast(0, 1, 4, 400) - 16) < 0.01);
    assert_true(forecast(0, 0.00001, 0.0009, 1000000) < 1);
    assert_true(forecast(0.1, 0.1, 0.1, 1000000) < 1);
    assert_true(forecast(0.1, 0.1, 0.11, 2000) < 1);
    assert_true(forecast(0, 0.01, 0.1, 2000) < 20);
    assert_true(forecast(0, 0.01, 1, 400) > 9000);
}

int main(void) {
    return RUN_TESTS(
        cmocka_unit_test(each_curve_gets_its_class),
        cmocka_unit_test(the_judge_needs_no_help_from_the_search),
        cmocka_unit_test(a_limit_needs_a_rise_that_was_seen),
        cmocka_unit_test(a_boundary_moves_if_runs_at_one_n_end_otherwise_or_take_other_amounts),
        cmocka_unit_test(a_bracket_is_narrowed_by_the_line_for_as_long_as_that_helps),
        cmocka_unit_test(a_forecast_makes_little_of_noise));
}
