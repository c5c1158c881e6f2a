/* Thresholds and verdicts, of simulated subjects and of made-up runs. */
#include "unit.h"

#include "base/memory.h"
#include "depth/trial_sizes.h"
#include "depth/verdict.h"
#include "linear_recursion.h"

#include <stdlib.h>
#include <string.h>

#define FOUND(...) simulate_threshold(RECURSION(__VA_ARGS__), STACK, NONE, NONE, NULL)

TEST(an_overflow_is_found_exactly_and_halved) {
    struct record found = FOUND();
    assert_int_equal(found.threshold.boundary, BOUNDARY_EXACT);
    assert_int_equal(found.threshold.verdict, VERDICT_OVERFLOWS);
    assert_int_equal(found.threshold.overflows_at, FIRST_OVERFLOW);
    assert_int_equal(found.threshold.safe_limit, (FIRST_OVERFLOW - 1) / 2);
}

TEST(the_recommended_limit_earns_a_safe_verdict_on_a_tiny_stack) {
    for (size_t stack = 16 << 10; stack <= 32 << 10; stack += 4096) {
        unsigned long limit =
            simulate_threshold(RECURSION(), stack, NONE, NONE, NULL).threshold.safe_limit;
        assert_in_range(limit, 10, 200);
        struct record limited =
            simulate_threshold(RECURSION(.limit = limit), stack, NONE, NONE, NULL);
        assert_int_equal(limited.threshold.verdict, VERDICT_REFUSES);
    }
    /* Under a JIT compiler, `completes_at` already leaves half of the stack. */
    struct threshold jit =
        simulate_threshold(RECURSION(.has_jit = true), 16 << 10, NONE, NONE, NULL).threshold;
    assert_int_equal(jit.safe_limit, jit.completes_at / 2);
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

TEST(a_limit_past_max_n_is_still_safe) {
    struct record found =
        simulate_threshold(RECURSION(.limit = 5000, .range = 100), 8 << 20, NONE, NONE, NULL);
    assert_int_equal(found.threshold.verdict, VERDICT_REFUSES);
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
        cmocka_unit_test(the_recommended_limit_earns_a_safe_verdict_on_a_tiny_stack),
        cmocka_unit_test(a_limit_is_safe_only_if_it_comes_in_time),
        cmocka_unit_test(refused_runs_are_followed_past_max_n_while_they_deepen),
        cmocka_unit_test(recursion_on_some_n_only_gets_no_safe_verdict_and_no_limit),
        cmocka_unit_test(a_spike_is_a_frame_for_each_unit_of_n_beyond_noise),
        cmocka_unit_test(a_line_that_is_cut_off_has_its_peak_at_the_cut),
        cmocka_unit_test(the_peak_before_a_fall_is_looked_for),
        cmocka_unit_test(no_limit_is_recommended_if_a_larger_n_completes_again),
        cmocka_unit_test(a_limit_is_recommended_only_after_a_steady_rise),
        cmocka_unit_test(a_line_under_a_fixed_max_n_is_said_to_be_one),
        cmocka_unit_test(a_line_that_is_still_under_the_noise_is_followed),
        cmocka_unit_test(a_growing_stack_is_followed_past_max_n_unless_that_is_fixed),
        cmocka_unit_test(what_was_not_seen_is_inconclusive_with_a_cause),
        cmocka_unit_test(runs_that_disagree_end_on_the_safe_side),
        cmocka_unit_test(at_least_needs_every_smaller_n_that_was_tried),
        cmocka_unit_test(the_judge_finds_any_gap_for_itself),
        cmocka_unit_test(a_stack_that_falls_is_safe_only_below_half_the_stack),
        cmocka_unit_test(a_limit_past_max_n_is_still_safe),
        cmocka_unit_test(large_steps_are_a_line_whose_cut_can_be_found),
        cmocka_unit_test(a_line_too_gentle_to_rise_in_one_doubling_is_followed_past_max_n),
        cmocka_unit_test(falls_among_refused_runs_are_not_safe),
        cmocka_unit_test(a_line_is_checked_on_the_way_to_its_end),
        cmocka_unit_test(the_trial_sizes_are_filled_in_up_to_any_run_past_max_n));
}
