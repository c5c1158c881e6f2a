/* Which runs the search for a threshold makes, which it reuses, and which it leaves out as slow. */
#include "unit.h"

#include "depth/trial_sizes.h"
#include "linear_recursion.h"

#include <string.h>

TEST(a_run_of_another_measure_counts) {
    struct simulation flat = {.recursion = {.odd_n = 78, .odd_bytes = STACK}};
    struct run_history history = simulation_open(&flat, 8 << 20);
    measure_stack(&history, 78);
    assert_int_equal(measure_threshold(&history, &BLANK_QUERY, STACK, NULL).threshold.overflows_at,
                     78);
    struct query short_of_it = BLANK_QUERY;
    short_of_it.up_to = 70;
    assert_int_equal(measure_threshold(&history, &short_of_it, STACK, NULL).threshold.verdict,
                     VERDICT_FITS);
    run_history_free(&history);
}

TEST(a_run_on_an_unlimited_stack_stands_only_for_one_that_it_fits) {
    struct simulation line = {.recursion = *RECURSION()};
    struct run_history history = simulation_open(&line, UNLIMITED_STACK);
    assert_int_equal(measure_stack(&history, 2UL * FIRST_OVERFLOW).status, STATUS_OK);
    struct observation run = run_or_reuse(&history, run_request_at(2UL * FIRST_OVERFLOW, STACK));
    assert_int_equal(run.status, STATUS_OVERFLOW);
    run_history_free(&history);
}

TEST(a_run_stands_for_another_stack_only_if_the_code_could_not_tell) {
    for (unsigned long knows = 0; knows < 2; knows++) {
        struct simulation flat = {.recursion = {.knows_stack_size = knows}};
        struct run_history history = simulation_open(&flat, 8 << 20);
        measure_threshold(&history, &BLANK_QUERY, STACK, NULL);
        unsigned long runs = flat.runs;
        measure_threshold(&history, &BLANK_QUERY, 2 * STACK, NULL);
        assert_int_equal(flat.runs > runs, knows);
        run_history_free(&history);
    }
}

/* Finds a threshold, and checks that the search wasted little time. */
static struct record explode(struct recursion recursion, size_t stack_bytes) {
    struct simulation simulation = {.recursion = recursion};
    struct run_history history = simulation_open(&simulation, stack_bytes);
    struct record record = measure_threshold(&history, &BLANK_QUERY, stack_bytes, NULL);
    assert_int_equal(simulation.timeouts, 0);
    assert_true(simulation.seconds < 15);
    run_history_free(&history);
    return record;
}

TEST(time_that_explodes_is_approached_in_small_steps) {
    for (unsigned long is_flagged = 0; is_flagged < 2; is_flagged++) {
        struct recursion doubling = {
            .shape = DOUBLING, .frame_bytes = 384, .time_base = 6, .exponential = is_flagged};
        assert_int_equal(explode(doubling, STACK).threshold.overflows_at, 9);
        assert_int_equal(explode(doubling, 4 * STACK).threshold.overflows_at, 11);
        struct record unfilled = explode(doubling, 8 << 20);
        assert_int_equal(unfilled.threshold.verdict, VERDICT_INCONCLUSIVE);
        assert_non_null(strstr(unfilled.cause, "smaller --stack"));

        struct recursion line = {
            .shape = LINE, .frame_bytes = 112, .time_base = 2, .exponential = is_flagged};
        struct record descended = explode(line, STACK);
        assert_int_equal(descended.threshold.verdict, VERDICT_OVERFLOWS);
        assert_int_equal(descended.threshold.estimated_at, FIRST_OVERFLOW - 1);
        line.limit = 26;
        assert_int_equal(explode(line, STACK).threshold.refuses_at, 27);
    }
    struct recursion inlined = {.shape = LINE,
                                .frame_bytes = 96,
                                .levels_per_frame = 12,
                                .time_base = 2,
                                .exponential = true};
    assert_int_equal(explode(inlined, STACK).threshold.verdict, VERDICT_OVERFLOWS);
    assert_int_not_equal(explode(inlined, STACK).threshold.estimated_at, NONE);
    assert_int_equal(
        explode((struct recursion){.time_base = 2, .exponential = true}, STACK).threshold.verdict,
        VERDICT_FITS);
}

TEST(a_plan_can_ask_for_an_estimate_once_the_line_has_held_over_the_range) {
    struct simulation line = {.recursion = *RECURSION(.range = 100)};
    struct run_history history = simulation_open(&line, 8 << 20);
    struct query query = BLANK_QUERY;
    query.estimates_above = 100;
    assert_int_equal(
        measure_threshold(&history, &query, SMALL_STACK_BYTES, NULL).threshold.boundary,
        BOUNDARY_EXACT);
    line.subject.range = 30000;
    struct threshold found = measure_threshold(&history, &query, 8 << 20, NULL).threshold;
    assert_int_equal(found.completes_at, 30000);
    assert_int_equal(found.estimated_at, ((8 << 20) - SIMULATED_RESERVE) / 112);
    run_history_free(&history);
}

TEST(the_trial_sizes_leave_every_remainder_up_to_16) {
    for (unsigned long period = 2; period <= 16; period++) {
        unsigned long seen = 0;
        for (unsigned long n = trial_size_above(100); n < 600000; n = trial_size_above(n))
            seen |= 1UL << n % period;
        assert_int_equal(seen, (1UL << period) - 1);
    }
    for (unsigned long n = 1; n != LARGEST_N; n = trial_size_above(n))
        assert_in_range(trial_size_above(n), n + 1, 2 * n);
}

TEST(a_slow_line_gets_an_estimate_and_overflows_just_past_it) {
    struct record found =
        simulate_threshold(RECURSION(.seconds_per_n_squared = 1e-9), 1 << 30, NONE, NONE, NULL);
    assert_int_equal(found.threshold.boundary, BOUNDARY_TOO_SLOW);
    assert_int_equal(found.threshold.verdict, VERDICT_OVERFLOWS);
    assert_int_equal(found.threshold.estimated_at, ((1 << 30) - SIMULATED_RESERVE) / 112);
}

/* Returns what the thresholds on this stack and on one of twice its size cost. */
static struct simulation spent_on(struct recursion recursion, size_t stack_bytes,
                                  bool ignores_clock) {
    struct simulation simulation = {.recursion = recursion};
    struct run_history history = simulation_open(&simulation, stack_bytes);
    struct query query = BLANK_QUERY;
    query.ignores_clock = ignores_clock;
    /* The simulation would charge a run that overflows as much as one that completes. */
    query.confirms_estimate = false;
    measure_threshold(&history, &query, stack_bytes, NULL);
    measure_threshold(&history, &query, 2 * stack_bytes, NULL);
    run_history_free(&history);
    return simulation;
}

TEST(time_is_spent_only_on_runs_that_can_finish) {
    assert_int_equal(spent_on(*RECURSION(.seconds_per_n_squared = 1e-9), 1 << 30, false).timeouts,
                     0);
    assert_true(spent_on(*RECURSION(.seconds_per_n_squared = 1e-9), 1 << 30, false).seconds < 2);
    assert_int_equal(spent_on(*RECURSION(.seconds_per_n_squared = 5e-9), 8 << 20, false).timeouts,
                     0);
    assert_true(spent_on(*RECURSION(.time_base = 2, .exponential = true), STACK, false).seconds <
                0.1);
    struct recursion slow = {.seconds_per_n_squared = 1e-9, .range = 1000000};
    assert_int_equal(spent_on(slow, STACK, false).timeouts, 0);
    assert_int_equal(spent_on(slow, STACK, true).timeouts, 1);
    assert_int_equal(
        spent_on((struct recursion){.exponential = true, .range = 10}, STACK, false).largest_n, 10);
}

TEST(growth_in_steps_gets_its_exact_boundary_in_a_few_runs) {
    for (size_t stack = 64 << 10; stack <= 8 << 20; stack = stack * 2 + 4096) {
        struct recursion inlined = {.shape = LINE, .frame_bytes = 80, .levels_per_frame = 6};
        assert_in_range(simulate_threshold(&inlined, stack, NONE, NONE, NULL).threshold.run_count,
                        2, 4);
    }
}

TEST(a_doubt_that_another_measure_met_counts) {
    struct simulation rare = {
        .recursion = {.shape = LINE, .period = 1 << 30, .phase = 78, .runs_elsewhere = true}};
    struct run_history history = simulation_open(&rare, 8 << 20);
    measure_stack(&history, 78);
    assert_int_equal(measure_threshold(&history, &BLANK_QUERY, STACK, NULL).threshold.verdict,
                     VERDICT_INCONCLUSIVE);
    run_history_free(&history);
}

int main(void) {
    return RUN_TESTS(
        cmocka_unit_test(a_run_of_another_measure_counts),
        cmocka_unit_test(a_run_on_an_unlimited_stack_stands_only_for_one_that_it_fits),
        cmocka_unit_test(a_run_stands_for_another_stack_only_if_the_code_could_not_tell),
        cmocka_unit_test(time_that_explodes_is_approached_in_small_steps),
        cmocka_unit_test(a_plan_can_ask_for_an_estimate_once_the_line_has_held_over_the_range),
        cmocka_unit_test(the_trial_sizes_leave_every_remainder_up_to_16),
        cmocka_unit_test(a_slow_line_gets_an_estimate_and_overflows_just_past_it),
        cmocka_unit_test(time_is_spent_only_on_runs_that_can_finish),
        cmocka_unit_test(growth_in_steps_gets_its_exact_boundary_in_a_few_runs),
        cmocka_unit_test(a_doubt_that_another_measure_met_counts));
}
