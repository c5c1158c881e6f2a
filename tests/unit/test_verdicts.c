/* Thresholds and verdicts, of simulated subjects and of made-up runs. */
#include "unit.h"

#include "base/memory.h"
#include "depth/trial_sizes.h"
#include "depth/verdict.h"
#include "simulation.h"

#include <stdlib.h>
#include <string.h>

enum { STACK = 128 * 1024, ROOM = STACK - SIMULATED_RESERVE, FIRST_OVERFLOW = ROOM / 112 + 1 };

#define RECURSION(...) (&(struct recursion){.shape = LINE, .frame_bytes = 112, __VA_ARGS__})
#define FOUND(...) simulate_threshold(RECURSION(__VA_ARGS__), STACK, NONE, NONE, NULL)

TEST(an_overflow_is_found_exactly_and_halved) {
    struct record found = FOUND();
    assert_int_equal(found.threshold.boundary, BOUNDARY_EXACT);
    assert_int_equal(found.threshold.verdict, VERDICT_OVERFLOWS);
    assert_int_equal(found.threshold.overflows_at, FIRST_OVERFLOW);
    assert_int_equal(found.threshold.safe_limit, (FIRST_OVERFLOW - 1) / 2);
}

TEST(a_limit_is_safe_only_if_it_comes_in_time) {
    struct record early = FOUND(.limit = 1000), late = FOUND(.limit = 200, .checks_late = true);
    assert_int_equal(early.threshold.verdict, VERDICT_REFUSES);
    assert_int_equal(early.threshold.refuses_at, 1001);
    assert_int_equal(early.threshold.overflows_at, NONE);
    assert_int_equal(early.threshold.peak_stack_bytes, 112000);
    assert_int_equal(late.threshold.verdict, VERDICT_OVERFLOWS);
    assert_int_equal(late.threshold.completes_at, 200);
    assert_int_equal(late.threshold.overflows_at, FIRST_OVERFLOW);
}

TEST(refused_runs_are_followed_past_max_n_while_they_deepen) {
    struct record found =
        simulate_threshold(RECURSION(.limit = 20, .checks_late = true), 8 << 20, 100, NONE, NULL);
    assert_int_equal(found.threshold.verdict, VERDICT_OVERFLOWS);
    assert_true(FOUND(.limit = 900, .range = 1000).threshold.tried_to >= 9010);
}

TEST(recursion_on_some_n_only_gets_no_safe_verdict_and_no_limit) {
    for (unsigned long period = 2; period <= 16; period++)
        for (unsigned long phase = 0; phase < period; phase++)
            for (size_t stack = STACK; stack <= 1 << 30; stack *= 64) {
                struct recursion *sometimes =
                    RECURSION(.period = period, .phase = phase, .range = 1 << 20);
                struct threshold found =
                    simulate_threshold(sometimes, stack, NONE, NONE, NULL).threshold;
                assert_false(is_safe(found.verdict));
                assert_int_equal(found.safe_limit, NONE);
            }
    struct threshold late =
        FOUND(.onset = 999990, .period = 2, .phase = 1, .range = 1000000).threshold;
    assert_in_range(late.overflows_at, 999991, 999999);
}

TEST(a_spike_is_a_frame_for_each_unit_of_n_beyond_noise) {
    const unsigned long spikes_at[] = {903, 5000};
    for (size_t i = 0; i < COUNT_OF(spikes_at); i++) {
        unsigned long n = spikes_at[i];
        struct recursion spike = {.odd_n = n, .odd_bytes = 8 * n + 4000};
        assert_int_equal(simulate_threshold(&spike, STACK, 5000, NONE, NULL).threshold.verdict,
                         VERDICT_FITS);
        spike.odd_bytes += 200;
        bool met;
        struct record found = simulate_threshold(&spike, STACK, 5000, 5000, &met);
        assert_non_null(strstr(found.cause, "only some n"));
        assert_false(met);
    }
    assert_int_equal(FOUND(.limit = 5, .checks_late = true, .onset = 140, .period = 2000,
                           .phase = 903, .range = 20000)
                         .threshold.verdict,
                     VERDICT_INCONCLUSIVE);
    struct recursion steep = {.shape = SQUARE, .frame_bytes = 512};
    assert_int_equal(simulate_threshold(&steep, STACK, 10, NONE, NULL).threshold.verdict,
                     VERDICT_FITS);
}

TEST(a_line_that_is_cut_off_has_its_peak_at_the_cut) {
    for (unsigned long cut = 200; cut <= 566; cut += 122) {
        struct record found =
            simulate_threshold(RECURSION(.cut = cut), 2 * STACK, NONE, NONE, NULL);
        assert_int_equal(found.threshold.verdict, VERDICT_FITS);
        assert_int_equal(found.threshold.peak_stack_bytes, 112 * cut);
        assert_null(found.threshold.warnings[0]);
    }
    assert_int_equal(FOUND(.cut = FIRST_OVERFLOW + 3).threshold.overflows_at, FIRST_OVERFLOW);
}

TEST(the_peak_before_a_fall_is_looked_for) {
    /* It overflows from n = 62,500, which lies between two trial sizes. */
    struct recursion cut_off = {.shape = SQUARE_ROOT, .frame_bytes = ROOM / 250 + 1, .cut = 70000};
    struct record found = simulate_threshold(&cut_off, STACK, NONE, NONE, NULL);
    assert_int_equal(found.threshold.overflows_at, 62500);
    assert_int_equal(found.threshold.boundary, BOUNDARY_IRREGULAR);
    cut_off.cut = 100000;
    assert_int_equal(simulate_threshold(&cut_off, STACK, NONE, NONE, NULL).threshold.boundary,
                     BOUNDARY_IRREGULAR);
}

TEST(no_limit_is_recommended_if_a_larger_n_completes_again) {
    struct recursion cut_off = {.shape = SQUARE_ROOT, .frame_bytes = ROOM / 250 + 1};
    assert_int_equal(simulate_threshold(&cut_off, STACK, NONE, NONE, NULL).threshold.safe_limit,
                     62499 / 2);
    cut_off.cut = 70000;
    assert_int_equal(simulate_threshold(&cut_off, STACK, NONE, NONE, NULL).threshold.safe_limit,
                     NONE);
}

TEST(a_limit_is_recommended_only_after_a_steady_rise) {
    const struct record records[] = {
        FOUND(.onset = 5000),
        FOUND(.onset = 5000, .scratch = STACK * 3 / 4),
        FOUND(.odd_n = 86, .odd_bytes = 50000),
        FOUND(.odd_n = 1040, .odd_bytes = STACK, .cut = 1040),
        FOUND(.runs_elsewhere = true, .odd_n = 903, .odd_bytes = STACK),
    };
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        assert_true(i == 3 || records[i].threshold.verdict == VERDICT_OVERFLOWS);
        assert_int_equal(records[i].threshold.safe_limit, NONE);
        assert_true(records[i].threshold.warnings[0] || records[i].cause);
    }
}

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

TEST(a_line_under_a_fixed_max_n_is_said_to_be_one) {
    struct record found = simulate_threshold(RECURSION(), STACK, 500, NONE, NULL);
    assert_string_equal(found.threshold.warnings[0],
                        "its stack is still growing, by 112 B per level");
}

TEST(a_line_that_is_still_under_the_noise_is_followed) {
    struct recursion gentle = {
        .shape = LINE, .frame_bytes = 16, .levels_per_frame = 10, .range = 600};
    assert_int_equal(simulate_threshold(&gentle, STACK, NONE, NONE, NULL).threshold.verdict,
                     VERDICT_OVERFLOWS);
    gentle.levels_per_frame = 90;
    assert_int_equal(simulate_threshold(&gentle, STACK, NONE, NONE, NULL).threshold.verdict,
                     VERDICT_OVERFLOWS);
    struct recursion halving = {.shape = HALVING, .frame_bytes = 1024};
    assert_int_equal(simulate_threshold(&halving, STACK, NONE, NONE, NULL).threshold.verdict,
                     VERDICT_FITS);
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

TEST(a_growing_stack_is_followed_past_max_n_unless_that_is_fixed) {
    struct record fixed = simulate_threshold(RECURSION(), STACK, 500, NONE, NULL);
    assert_int_equal(fixed.threshold.verdict, VERDICT_FITS);
    assert_int_equal(fixed.threshold.tried_to, 500);
    assert_int_equal(FOUND(.range = 100).threshold.overflows_at, FIRST_OVERFLOW);
    struct recursion root = {.shape = SQUARE_ROOT, .frame_bytes = 16};
    assert_int_equal(simulate_threshold(&root, STACK, NONE, NONE, NULL).threshold.verdict,
                     VERDICT_OVERFLOWS);
    root.range = 1000000;
    assert_int_equal(simulate_threshold(&root, STACK, NONE, NONE, NULL).threshold.verdict,
                     VERDICT_FITS);
}

TEST(what_was_not_seen_is_inconclusive_with_a_cause) {
    const struct record records[] = {
        FOUND(.deepest = 5, .hangs_from = 1 << 20),
        FOUND(.limit = 100, .hangs_from = 5000),
        FOUND(.runs_elsewhere = true),
        FOUND(.deepest = 5, .seconds_per_n_squared = 1e-9),
    };
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        assert_int_equal(records[i].threshold.verdict, VERDICT_INCONCLUSIVE);
        assert_non_null(records[i].cause);
    }
}

TEST(a_slow_line_gets_an_estimate_and_overflows_just_past_it) {
    struct record found =
        simulate_threshold(RECURSION(.seconds_per_n_squared = 1e-9), 1 << 30, NONE, NONE, NULL);
    assert_int_equal(found.threshold.boundary, BOUNDARY_TOO_SLOW);
    assert_int_equal(found.threshold.verdict, VERDICT_OVERFLOWS);
    assert_int_equal(found.threshold.estimated_at, ((1 << 30) - SIMULATED_RESERVE) / 112);
}

TEST(runs_that_disagree_end_on_the_safe_side) {
    for (unsigned long jitter = 1000; jitter < 30000; jitter *= 3) {
        struct record found = FOUND(.jitter = jitter);
        assert_int_equal(found.threshold.boundary, BOUNDARY_IRREGULAR);
        assert_true(found.threshold.completes_at * 112 + jitter <= ROOM);
    }
    struct threshold jit = FOUND(.has_jit = true, .onset = 5000).threshold;
    assert_int_equal(jit.completes_at, 2500);
    assert_int_equal(jit.safe_limit, 1250);
    bool met;
    simulate_threshold(RECURSION(.has_jit = true), STACK, NONE, FIRST_OVERFLOW - 10, &met);
    assert_false(met);
}

TEST(at_least_needs_every_smaller_n_that_was_tried) {
    bool met;
    simulate_threshold(RECURSION(), STACK, NONE, FIRST_OVERFLOW - 1, &met);
    assert_true(met);
    simulate_threshold(RECURSION(.period = 2, .phase = 1), STACK, NONE, 100000, &met);
    assert_false(met);
    simulate_threshold(RECURSION(.limit = 500), STACK, NONE, 501, &met);
    assert_false(met);
    struct record far = simulate_threshold(RECURSION(.onset = 3000000), STACK, NONE, 4000000, &met);
    assert_false(met);
    assert_int_equal(far.threshold.overflows_at, 3000000);
}

static struct findings every_trial_size(void) {
    struct findings findings = {.bounds = {.max_n = 100000}, .stack_bytes = STACK};
    unsigned long n = next_trial_size(findings.runs, 0, 100000);
    while (n != NONE) {
        APPEND(findings.runs, (struct observation){.n = n,
                                                   .stack_bytes = STACK,
                                                   .peak_stack = 300,
                                                   .headroom = ROOM - 300,
                                                   .least_room = ROOM - 300});
        n = next_trial_size(findings.runs, 0, 100000);
    }
    return findings;
}

static enum verdict verdict_of(struct findings findings) {
    enum verdict verdict =
        judge_threshold((struct case_name){"f", "s", "b", .kind = SUBJECT_CASE}, &findings)
            .threshold.verdict;
    free(findings.runs.items);
    return verdict;
}

TEST(the_judge_finds_any_gap_for_itself) {
    assert_int_equal(verdict_of(every_trial_size()), VERDICT_FITS);
    struct findings whole = every_trial_size();
    for (size_t i = 0; i < whole.runs.count; i++) {
        struct findings findings = every_trial_size();
        findings.runs.count--;
        findings.runs.items[i] = findings.runs.items[findings.runs.count];
        assert_int_equal(verdict_of(findings), VERDICT_INCONCLUSIVE);
    }
    whole.runs.count--;
    assert_int_equal(verdict_of(whole), VERDICT_INCONCLUSIVE);
    struct findings even = every_trial_size();
    for (size_t i = 2; i < even.runs.count; i++)
        even.runs.items[i].n += even.runs.items[i].n % 2;
    assert_int_equal(verdict_of(even), VERDICT_INCONCLUSIVE);
}

TEST(a_stack_that_falls_is_safe_only_below_half_the_stack) {
    for (size_t peak = STACK / 2 - 1000; peak < STACK / 2 + 2000; peak += 2000) {
        struct findings findings = every_trial_size();
        for (size_t i = 0; i < findings.runs.count; i++)
            if (findings.runs.items[i].n == 13883)
                findings.runs.items[i].peak_stack = peak;
        assert_int_equal(verdict_of(findings),
                         peak < STACK / 2 ? VERDICT_FITS : VERDICT_INCONCLUSIVE);
    }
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

TEST(a_limit_past_max_n_is_still_safe) {
    struct record found =
        simulate_threshold(RECURSION(.limit = 5000, .range = 100), 8 << 20, NONE, NONE, NULL);
    assert_int_equal(found.threshold.verdict, VERDICT_REFUSES);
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

static struct threshold on(size_t stack, struct recursion recursion) {
    return simulate_threshold(&recursion, stack, NONE, NONE, NULL).threshold;
}

TEST(large_steps_are_a_line_whose_cut_can_be_found) {
    assert_int_equal(on(8 << 20,
                        (struct recursion){
                            .shape = LINE, .frame_bytes = 4000, .levels_per_frame = 8, .cut = 900})
                         .verdict,
                     VERDICT_FITS);
}

TEST(a_line_too_gentle_to_rise_in_one_doubling_is_followed_past_max_n) {
    assert_int_equal(on(STACK, (struct recursion){.shape = LINE,
                                                  .frame_bytes = 16,
                                                  .levels_per_frame = 1800,
                                                  .range = 100000})
                         .verdict,
                     VERDICT_OVERFLOWS);
}

TEST(falls_among_refused_runs_are_not_safe) {
    struct recursion restarting = {.shape = LINE,
                                   .frame_bytes = 1000,
                                   .levels_per_frame = 8,
                                   .deepest = 900,
                                   .restart_period = 7000,
                                   .limit = 5000,
                                   .checks_late = true};
    assert_int_equal(on(STACK, restarting).verdict, VERDICT_INCONCLUSIVE);
}

TEST(a_line_is_checked_on_the_way_to_its_end) {
    assert_int_equal(on(8 << 20, (struct recursion){.shape = LINE,
                                                    .frame_bytes = 4000,
                                                    .levels_per_frame = 8,
                                                    .restart_period = 700,
                                                    .range = 100})
                         .verdict,
                     VERDICT_FITS);
}

TEST(the_trial_sizes_are_filled_in_up_to_any_run_past_max_n) {
    assert_int_equal(
        on(STACK, (struct recursion){.shape = SQUARE_ROOT, .frame_bytes = 112, .range = 100})
            .verdict,
        VERDICT_FITS);
}

int main(void) {
    return RUN_TESTS(
        cmocka_unit_test(an_overflow_is_found_exactly_and_halved),
        cmocka_unit_test(a_limit_is_safe_only_if_it_comes_in_time),
        cmocka_unit_test(refused_runs_are_followed_past_max_n_while_they_deepen),
        cmocka_unit_test(recursion_on_some_n_only_gets_no_safe_verdict_and_no_limit),
        cmocka_unit_test(a_spike_is_a_frame_for_each_unit_of_n_beyond_noise),
        cmocka_unit_test(a_line_that_is_cut_off_has_its_peak_at_the_cut),
        cmocka_unit_test(the_peak_before_a_fall_is_looked_for),
        cmocka_unit_test(a_limit_is_recommended_only_after_a_steady_rise),
        cmocka_unit_test(a_run_of_another_measure_counts),
        cmocka_unit_test(a_run_on_an_unlimited_stack_stands_only_for_one_that_it_fits),
        cmocka_unit_test(a_run_stands_for_another_stack_only_if_the_code_could_not_tell),
        cmocka_unit_test(time_that_explodes_is_approached_in_small_steps),
        cmocka_unit_test(a_plan_can_ask_for_an_estimate_once_the_line_has_held_over_the_range),
        cmocka_unit_test(a_line_under_a_fixed_max_n_is_said_to_be_one),
        cmocka_unit_test(a_line_that_is_still_under_the_noise_is_followed),
        cmocka_unit_test(the_trial_sizes_leave_every_remainder_up_to_16),
        cmocka_unit_test(a_growing_stack_is_followed_past_max_n_unless_that_is_fixed),
        cmocka_unit_test(what_was_not_seen_is_inconclusive_with_a_cause),
        cmocka_unit_test(a_slow_line_gets_an_estimate_and_overflows_just_past_it),
        cmocka_unit_test(runs_that_disagree_end_on_the_safe_side),
        cmocka_unit_test(at_least_needs_every_smaller_n_that_was_tried),
        cmocka_unit_test(the_judge_finds_any_gap_for_itself),
        cmocka_unit_test(a_stack_that_falls_is_safe_only_below_half_the_stack),
        cmocka_unit_test(time_is_spent_only_on_runs_that_can_finish),
        cmocka_unit_test(growth_in_steps_gets_its_exact_boundary_in_a_few_runs),
        cmocka_unit_test(a_limit_past_max_n_is_still_safe),
        cmocka_unit_test(a_doubt_that_another_measure_met_counts),
        cmocka_unit_test(large_steps_are_a_line_whose_cut_can_be_found),
        cmocka_unit_test(a_line_too_gentle_to_rise_in_one_doubling_is_followed_past_max_n),
        cmocka_unit_test(falls_among_refused_runs_are_not_safe),
        cmocka_unit_test(a_line_is_checked_on_the_way_to_its_end),
        cmocka_unit_test(the_trial_sizes_are_filled_in_up_to_any_run_past_max_n));
}
