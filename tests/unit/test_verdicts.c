/* Thresholds and verdicts, of simulated subjects and of made-up runs. */
#include "unit.h"

#include "analysis/ladder.h"
#include "analysis/verdict.h"
#include "model/memory.h"
#include "simulation.h"

#include <stdlib.h>

enum { STACK = 128 * 1024, ROOM = STACK - SIMULATED_RESERVE, FIRST_OVERFLOW = ROOM / 112 + 1 };

#define RECURSION(...) (&(struct recursion){.shape = LINE, .stair_bytes = 112, __VA_ARGS__})
#define FOUND(...) simulate_threshold(RECURSION(__VA_ARGS__), STACK, NONE, NONE, NULL)

TEST(an_overflow_is_pinned_and_halved) {
    struct record found = FOUND();
    assert_int_equal(found.status, STATUS_EXACT);
    assert_int_equal(found.threshold.verdict, VERDICT_OVERFLOWS);
    assert_int_equal(found.threshold.overflows_at, FIRST_OVERFLOW);
    assert_int_equal(found.threshold.safe_limit, (FIRST_OVERFLOW - 1) / 2);
}

TEST(a_limit_is_safe_only_if_it_comes_in_time) {
    struct record early = FOUND(.limit = 1000), late = FOUND(.limit = 200, .checks_late = true);
    assert_int_equal(early.threshold.verdict, VERDICT_REFUSES);
    assert_int_equal(early.threshold.refuses_at, 1001);
    assert_int_equal(early.threshold.overflows_at, NONE);
    assert_int_equal(early.peak_stack_bytes, 112000);
    assert_int_equal(late.threshold.verdict, VERDICT_OVERFLOWS);
    assert_int_equal(late.threshold.completes_at, 200);
    assert_int_equal(late.threshold.overflows_at, FIRST_OVERFLOW);
}

TEST(refused_runs_are_followed_past_the_reach_while_they_deepen) {
    struct record found =
        simulate_threshold(RECURSION(.limit = 20, .checks_late = true), 8 << 20, 100, NONE, NULL);
    assert_int_equal(found.threshold.verdict, VERDICT_OVERFLOWS);
    assert_true(FOUND(.limit = 900, .range = 1000).threshold.tried_to >= 9010);
}

TEST(recursion_on_some_n_only_is_pinned_at_its_first_overflow) {
    for (unsigned long phase = 0; phase < 2; phase++) {
        unsigned long n = FOUND(.period = 2, .phase = phase).threshold.overflows_at;
        assert_int_equal(n, FIRST_OVERFLOW + (FIRST_OVERFLOW % 2 != phase));
    }
    assert_int_equal(
        FOUND(.onset = 999990, .period = 2, .phase = 1, .range = 1000000).threshold.overflows_at,
        999991);
}

TEST(a_growing_stack_is_followed_past_the_reach_unless_that_is_fixed) {
    struct record fixed = simulate_threshold(RECURSION(), STACK, 500, NONE, NULL);
    assert_int_equal(fixed.threshold.verdict, VERDICT_FITS);
    assert_int_equal(fixed.threshold.tried_to, 500);
    assert_int_equal(FOUND(.range = 100).threshold.overflows_at, FIRST_OVERFLOW);
    struct recursion root = {.shape = SQUARE_ROOT, .stair_bytes = 16};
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

TEST(a_slow_line_gets_an_estimate_and_no_verdict) {
    struct record found =
        simulate_threshold(RECURSION(.seconds_per_n_squared = 1e-9), 1 << 30, NONE, NONE, NULL);
    assert_int_equal(found.status, STATUS_TOO_SLOW);
    assert_int_equal(found.threshold.verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(found.threshold.estimated_at, ((1 << 30) - SIMULATED_RESERVE) / 112);
}

TEST(runs_that_disagree_end_on_the_safe_side) {
    for (unsigned long jitter = 1000; jitter < 30000; jitter *= 3) {
        struct record found = FOUND(.jitter = jitter);
        assert_int_equal(found.status, STATUS_IRREGULAR);
        assert_true(found.threshold.completes_at * 112 + jitter <= ROOM);
    }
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

static struct findings a_full_ladder(void) {
    struct findings findings = {.goal = {.reach = 100000}, .stack_bytes = STACK};
    for (unsigned long n; (n = next_rung(findings.runs, 0, 100000)) != NONE;)
        APPEND(findings.runs,
               (struct observation){
                   .n = n, .stack_bytes = STACK, .peak_stack = 300, .headroom = ROOM - 300});
    return findings;
}

static enum verdict verdict_of(struct findings findings) {
    enum verdict verdict =
        judge_threshold((struct case_name){"f", "s", "b"}, &findings).threshold.verdict;
    free(findings.runs.items);
    return verdict;
}

TEST(the_judge_finds_any_gap_for_itself) {
    assert_int_equal(verdict_of(a_full_ladder()), VERDICT_FITS);
    struct findings whole = a_full_ladder();
    for (size_t i = 0; i + 2 < whole.runs.count; i++) {
        struct findings findings = a_full_ladder();
        findings.runs.items[i] = findings.runs.items[--findings.runs.count];
        bool is_spare = i && whole.runs.items[i + 1].n <= 2 * whole.runs.items[i - 1].n;
        assert_int_equal(verdict_of(findings), is_spare ? VERDICT_FITS : VERDICT_INCONCLUSIVE);
    }
    whole.runs.count--;
    assert_int_equal(verdict_of(whole), VERDICT_INCONCLUSIVE);
    struct findings even = a_full_ladder();
    for (size_t i = 2; i < even.runs.count; i++)
        even.runs.items[i].n += even.runs.items[i].n % 2;
    assert_int_equal(verdict_of(even), VERDICT_INCONCLUSIVE);
}

TEST(a_sawtooth_is_safe_only_below_half_the_stack) {
    for (size_t peak = STACK / 2 - 1000; peak < STACK / 2 + 2000; peak += 2000) {
        struct findings findings = a_full_ladder();
        for (size_t i = 0; i < findings.runs.count; i++)
            if (i == 8)
                findings.runs.items[i].peak_stack = peak;
        assert_int_equal(verdict_of(findings),
                         peak < STACK / 2 ? VERDICT_FITS : VERDICT_INCONCLUSIVE);
    }
}

int main(void) {
    return RUN_TESTS(
        cmocka_unit_test(an_overflow_is_pinned_and_halved),
        cmocka_unit_test(a_limit_is_safe_only_if_it_comes_in_time),
        cmocka_unit_test(refused_runs_are_followed_past_the_reach_while_they_deepen),
        cmocka_unit_test(recursion_on_some_n_only_is_pinned_at_its_first_overflow),
        cmocka_unit_test(a_growing_stack_is_followed_past_the_reach_unless_that_is_fixed),
        cmocka_unit_test(what_was_not_seen_is_inconclusive_with_a_cause),
        cmocka_unit_test(a_slow_line_gets_an_estimate_and_no_verdict),
        cmocka_unit_test(runs_that_disagree_end_on_the_safe_side),
        cmocka_unit_test(at_least_needs_every_smaller_n_that_was_tried),
        cmocka_unit_test(the_judge_finds_any_gap_for_itself),
        cmocka_unit_test(a_sawtooth_is_safe_only_below_half_the_stack));
}
