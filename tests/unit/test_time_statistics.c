/* The ratios and intervals that are made from samples of time. */
#include "unit.h"

#include "base/memory.h"
#include "benchmark/timing/statistics.h"
#include "results/record.h"

#include <stdlib.h>

enum { QUIET_NS = 1000, SHARED_NS = 1600 };

/* The ratios rise from `lowest` in steps of 0.01. */
static void add_processes(struct process_times *times, int count, double lowest, double probe_ns) {
    for (int k = 0; k < count; k++)
        APPEND(*times, (struct process_time){.sample = {.call_ns = 100, .probe_ns = probe_ns},
                                             .ratio = lowest + 0.01 * k,
                                             .usual_probe_ns = probe_ns});
}

static void assert_interval(struct estimate estimate, double low, double high, bool was_busy) {
    assert_float_equal(estimate.low, low, 1e-6);
    assert_float_equal(estimate.high, high, 1e-6);
    assert_int_equal(estimate.was_busy, was_busy);
}

TEST(a_quiet_machine_gets_no_allowance_and_more_processes_drop_the_extremes) {
    struct process_times few = {0}, many = {0};
    add_processes(&few, 8, 2, QUIET_NS);
    add_processes(&many, 25, 2, QUIET_NS);
    assert_interval(estimate_from(&few, QUIET_NS), 2, 2.07, false);
    assert_interval(estimate_from(&many, QUIET_NS), 2.06, 2.18, false);
    free(few.items);
    free(many.items);
}

TEST(processes_on_a_shared_core_are_set_aside) {
    struct process_times times = {0};
    add_processes(&times, 20, 1.5, SHARED_NS);
    add_processes(&times, 7, 2, QUIET_NS);
    assert_float_equal(estimate_from(&times, QUIET_NS).ratio, 2.03, 1e-6);
    assert_interval(estimate_from(&times, QUIET_NS), 2, 2.06, false);
    free(times.items);
}

TEST(drift_that_was_seen_widens_the_interval) {
    struct process_times quiet = {0}, busy = {0};
    add_processes(&quiet, 4, 2, QUIET_NS);
    add_processes(&quiet, 4, 2, 1.1 * QUIET_NS);
    assert_interval(estimate_from(&quiet, QUIET_NS), 1 + 1 / 1.1, 1 + 1.03 * 1.1, false);
    add_processes(&busy, 5, 2, QUIET_NS);
    add_processes(&busy, 6, 1.8, SHARED_NS);
    add_processes(&busy, 1, 1.9, 50 * QUIET_NS);
    assert_interval(estimate_from(&busy, QUIET_NS), 1 + 0.8 / 2.56, 1 + 1.04 * 2.56, true);
    free(quiet.items);
    free(busy.items);
}

TEST(an_interval_is_the_same_whichever_case_is_the_reference) {
    struct process_times times = {0};
    add_processes(&times, 10, 1.5, SHARED_NS);
    struct estimate slower = estimate_from(&times, QUIET_NS);
    for (size_t k = 0; k < times.count; k++)
        times.items[k].ratio = 1 / times.items[k].ratio;
    assert_interval(estimate_from(&times, QUIET_NS), 1 / slower.high, 1 / slower.low, true);
    free(times.items);
}

TEST(a_process_counts_only_its_quiet_rounds) {
    struct rounds rounds = {.columns = 2};
    for (int i = 0; i < 4; i++) {
        APPEND(rounds, (struct time_sample){.call_ns = 100, .probe_ns = QUIET_NS});
        APPEND(rounds, (struct time_sample){.call_ns = 300, .probe_ns = QUIET_NS});
    }
    /* Either case's probe is enough to spoil a round. */
    for (int i = 0; i < 3; i++) {
        APPEND(rounds, (struct time_sample){.call_ns = 100, .probe_ns = SHARED_NS});
        APPEND(rounds, (struct time_sample){.call_ns = 200, .probe_ns = QUIET_NS});
        APPEND(rounds, (struct time_sample){.call_ns = 100, .probe_ns = QUIET_NS});
        APPEND(rounds, (struct time_sample){.call_ns = 200, .probe_ns = SHARED_NS});
    }
    struct process_time time = process_time_of(rounds, 1);
    free(rounds.items);
    assert_true(time.ratio == 3 && time.sample.probe_ns == QUIET_NS);
    assert_true(time.usual_probe_ns == SHARED_NS && time.rounds == 10);
}

#define INTERVAL(...) ((struct estimate){__VA_ARGS__, .was_busy = false})

TEST(more_processes_go_to_ratios_that_are_vague_for_their_size) {
    assert_false(is_noisy(INTERVAL(1, 0.998, 1.002)));
    assert_true(is_noisy(INTERVAL(1, 0.99, 1.01)));
    assert_false(is_noisy(INTERVAL(2, 1.95, 2.05)));
    assert_true(is_noisy(INTERVAL(2, 1.7, 2.3)));
    assert_true(is_noisy((struct estimate){2, 2, 2, .was_busy = true}));
}

TEST(a_wider_interval_supports_fewer_digits) {
    assert_int_equal(supported_digits(INTERVAL(1.356, 1.354, 1.358)), 4);
    assert_int_equal(supported_digits(INTERVAL(1.356, 1.34, 1.37)), 3);
    assert_int_equal(supported_digits(INTERVAL(1356, 1200, 1500)), 2);
    assert_int_equal(supported_digits(INTERVAL(3, 0.5, 40)), 2);
    assert_int_equal(supported_digits(INTERVAL(1.03, 1.01, 1.3)), 3);
    assert_int_equal(supported_digits(INTERVAL(1, 1, 1)), 4);
}

TEST(under_a_percent_or_within_the_interval_is_equal) {
    struct timing close = {.ratio = 1.008, .ratio_low = 1.007, .ratio_high = 1.009},
                  vague = {.ratio = 1.2, .ratio_low = 0.9, .ratio_high = 1.3},
                  apart = {.ratio = 0.98, .ratio_low = 0.97, .ratio_high = 0.99};
    assert_true(is_as_good_as_equal(&close) && is_as_good_as_equal(&vague));
    assert_false(is_as_good_as_equal(&apart));
}

int main(void) {
    return RUN_TESTS(
        cmocka_unit_test(a_quiet_machine_gets_no_allowance_and_more_processes_drop_the_extremes),
        cmocka_unit_test(processes_on_a_shared_core_are_set_aside),
        cmocka_unit_test(drift_that_was_seen_widens_the_interval),
        cmocka_unit_test(an_interval_is_the_same_whichever_case_is_the_reference),
        cmocka_unit_test(a_process_counts_only_its_quiet_rounds),
        cmocka_unit_test(more_processes_go_to_ratios_that_are_vague_for_their_size),
        cmocka_unit_test(a_wider_interval_supports_fewer_digits),
        cmocka_unit_test(under_a_percent_or_within_the_interval_is_equal));
}
