/* Growth classes, of simulated subjects. */
#include "unit.h"

#include "depth/growth_class.h"
#include "simulation.h"

#include <math.h>
#include <string.h>

#define GROWTH(...) simulate_growth(&(struct recursion){.base = 300, __VA_ARGS__}, NONE, NULL)
#define CLASS(...) GROWTH(__VA_ARGS__).growth.kind

TEST(the_five_classes_at_any_frame_size_and_range) {
    const enum growth_class expected[] = {
        [FLAT] = GROWTH_CONSTANT,         [HALVING] = GROWTH_LOGARITHMIC,
        [SQUARE_ROOT] = GROWTH_SUBLINEAR, [LINE] = GROWTH_LINEAR,
        [N_LOG_N] = GROWTH_SUPERLINEAR,   [SQUARE] = GROWTH_SUPERLINEAR,
        [DOUBLING] = GROWTH_SUPERLINEAR};
    for (unsigned long shape = FLAT; shape <= DOUBLING; shape++)
        for (unsigned long bytes = 16; bytes <= 4096; bytes *= 2)
            for (unsigned long range = 0; range <= 3000000; range = range * 7 + 20000) {
                enum growth_class kind =
                    CLASS(.shape = shape, .frame_bytes = bytes, .range = range);
                if (kind != expected[shape])
                    print_error("shape %lu, %lu B, range %lu\n", shape, bytes, range);
                assert_int_equal(kind, expected[shape]);
            }
}

TEST(growth_in_steps_has_its_exact_slope) {
    for (unsigned long levels = 1; levels <= 10; levels++) {
        struct growth growth =
            GROWTH(.shape = LINE, .frame_bytes = 80, .levels_per_frame = levels).growth;
        assert_int_equal(growth.kind, GROWTH_LINEAR);
        assert_true(fabs(growth.bytes_per_level - 80.0 / (double)levels) < 0.001);
    }
}

TEST(growth_in_steps_is_no_logarithm_even_at_small_n) {
    for (unsigned long levels = 1; levels <= 12; levels++)
        assert_int_equal(CLASS(.shape = LINE, .frame_bytes = 160, .levels_per_frame = levels,
                               .exponential = true, .hangs_from = 40),
                         GROWTH_LINEAR);
}

TEST(a_gentle_line_is_linear_and_never_0_bytes_per_level) {
    for (unsigned long levels = 100; levels <= 30000; levels *= 3) {
        struct growth growth =
            GROWTH(.shape = LINE, .frame_bytes = 32, .levels_per_frame = levels, .range = 10000000)
                .growth;
        assert_int_equal(growth.kind, GROWTH_LINEAR);
        assert_true(fabs(growth.bytes_per_level * (double)levels / 32 - 1) < 0.1);
    }
}

TEST(a_bounded_stack_is_constant_however_it_began) {
    for (unsigned long deepest = 3; deepest < 400000; deepest = deepest * 3 / 2 + 1)
        for (unsigned long bytes = 16; bytes <= 112; bytes += 96) {
            enum growth_class kind =
                CLASS(.shape = LINE, .frame_bytes = bytes, .deepest = deepest, .range = 1000000);
            if (kind != GROWTH_CONSTANT)
                print_error("%lu levels of %lu B\n", deepest, bytes);
            assert_int_equal(kind, GROWTH_CONSTANT);
        }
    assert_int_equal(CLASS(.shape = LINE, .frame_bytes = 60000, .onset = 9000, .deepest = 1),
                     GROWTH_CONSTANT);
}

TEST(growth_that_hides_is_never_constant_or_logarithmic) {
    for (unsigned long onset = 10; onset <= 1000000; onset = onset * 2 + 7) {
        struct record late =
            GROWTH(.shape = LINE, .frame_bytes = 112, .onset = onset, .range = 1000000);
        assert_false(grows_at_most(&late, GROWTH_SUBLINEAR));
    }
    for (unsigned long phase = 0; phase < 2; phase++)
        assert_int_equal(CLASS(.shape = LINE, .frame_bytes = 112, .period = 2, .phase = phase),
                         GROWTH_LINEAR);
    assert_int_equal(CLASS(.shape = LINE, .frame_bytes = 112, .scratch = 1 << 20), GROWTH_LINEAR);
}

TEST(a_fit_that_saw_too_little_has_no_class_and_a_cause) {
    const struct record records[] = {
        GROWTH(.hangs_from = 6),
        GROWTH(.shape = HALVING, .frame_bytes = 64, .hangs_from = 5000),
        GROWTH(.limit = 1000),
        GROWTH(.shape = LINE, .frame_bytes = 32, .runs_elsewhere = true),
        GROWTH(.scratch = 100 << 20),
    };
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        assert_int_not_equal(records[i].status, STATUS_OK);
        assert_non_null(records[i].cause);
        assert_false(grows_at_most(&records[i], GROWTH_SUPERLINEAR));
    }
}

TEST(code_that_refuses_takes_the_class_below_its_limit) {
    for (unsigned long limit = 20; limit < 100000; limit *= 3) {
        struct growth growth = GROWTH(.shape = LINE, .frame_bytes = 48, .limit = limit).growth;
        assert_int_equal(growth.kind, GROWTH_LINEAR);
        assert_true(growth.bytes_per_level == 48);
    }
}

TEST(the_points_cover_max_n_with_both_parities) {
    struct points points =
        simulate_growth(&(struct recursion){.base = 300}, 123457, NULL).growth.points;
    assert_int_equal(points.items[0].n, 0);
    assert_int_equal(points.items[points.count - 2].n, 123456);
    assert_int_equal(points.items[points.count - 1].n, 123457);
}

TEST(another_measures_run_can_take_a_class_away) {
    for (unsigned long bytes = 90000; bytes < 100 << 20; bytes *= 500) {
        struct simulation flat = {.recursion = {.base = 300, .odd_n = 78, .odd_bytes = bytes}};
        struct run_history history = simulation_open(&flat, 8 << 20);
        assert_int_equal(measure_growth(&history, &BLANK_QUERY).growth.kind, GROWTH_CONSTANT);
        measure_stack(&history, 78);
        struct record record = measure_growth(&history, &BLANK_QUERY);
        assert_int_equal(record.growth.kind, GROWTH_NO_CLASS);
        assert_int_equal(record.failed_at, 78);
        assert_non_null(strstr(record.cause, "only some n"));
        run_history_free(&history);
    }
}

TEST(a_line_that_other_measures_have_followed_needs_no_more_runs) {
    struct simulation line = {.recursion = {.shape = LINE, .frame_bytes = 48, .range = 1000000}};
    struct run_history history = simulation_open(&line, 8 << 20);
    measure_threshold(&history, &BLANK_QUERY, 8 << 20, NULL);
    unsigned long runs = line.runs;
    assert_true(measure_growth(&history, &BLANK_QUERY).growth.bytes_per_level == 48);
    assert_int_equal(line.runs, runs);
    run_history_free(&history);
}

TEST(a_line_that_is_cut_off_is_still_a_line) {
    for (unsigned long cut = 45; cut < 100000; cut = cut * 3 + 1) {
        struct growth growth =
            GROWTH(.shape = LINE, .frame_bytes = 344, .cut = cut, .range = 200000).growth;
        assert_int_equal(growth.kind, GROWTH_LINEAR);
        assert_true(growth.bytes_per_level == 344);
        assert_int_equal(growth.to_n, cut);
    }
    /* Less than a byte per level is how a library's scratch space grows. */
    assert_int_equal(CLASS(.shape = LINE, .frame_bytes = 16, .levels_per_frame = 100, .cut = 50000,
                           .range = 1000000),
                     GROWTH_LOGARITHMIC);
}

TEST(recursion_on_some_n_only_is_never_less_than_linear) {
    for (unsigned long period = 2; period <= 16; period++)
        for (unsigned long phase = 0; phase < period; phase++) {
            struct record record = GROWTH(.shape = LINE, .frame_bytes = 112, .period = period,
                                          .phase = phase, .range = 1 << 20);
            assert_false(grows_at_most(&record, GROWTH_SUBLINEAR));
        }
}

TEST(time_that_explodes_gets_its_class_without_a_timeout) {
    for (unsigned long is_flagged = 0; is_flagged < 2; is_flagged++) {
        const struct recursion recursions[] = {
            {.shape = DOUBLING, .frame_bytes = 384, .time_base = 6, .exponential = is_flagged},
            {.shape = LINE, .frame_bytes = 32, .time_base = 2, .exponential = is_flagged},
            {.shape = LINE,
             .frame_bytes = 160,
             .levels_per_frame = 9,
             .time_base = 2,
             .exponential = is_flagged},
        };
        for (size_t i = 0; i < COUNT_OF(recursions); i++) {
            struct simulation spent;
            struct record record = simulate_growth(&recursions[i], NONE, &spent);
            assert_int_equal(record.growth.kind, i ? GROWTH_LINEAR : GROWTH_SUPERLINEAR);
            assert_int_equal(spent.timeouts, 0);
            assert_true(spent.seconds < 10);
        }
    }
    assert_int_equal(CLASS(.time_base = 2, .exponential = true), GROWTH_CONSTANT);
    struct record flat = GROWTH(.time_base = 2);
    assert_int_equal(flat.growth.kind, GROWTH_NO_CLASS);
    assert_non_null(strstr(flat.cause, "--up-to"));
}

TEST(a_small_max_n_shows_a_line_or_no_class) {
    struct recursion line = {.shape = LINE, .frame_bytes = 16, .base = 300};
    assert_int_equal(simulate_growth(&line, 24, NULL).growth.kind, GROWTH_LINEAR);
    line = (struct recursion){.shape = LINE, .frame_bytes = 80, .levels_per_frame = 9};
    assert_int_equal(simulate_growth(&line, 24, NULL).growth.kind, GROWTH_NO_CLASS);
}

TEST(a_logarithm_is_seen_under_the_noise_and_when_it_starts_late) {
    assert_int_equal(CLASS(.shape = HALVING, .frame_bytes = 64, .levels_per_frame = 4),
                     GROWTH_LOGARITHMIC);
    assert_int_equal(CLASS(.shape = HALVING, .frame_bytes = 64, .onset = 6000, .range = 1000000),
                     GROWTH_LOGARITHMIC);
}

TEST(a_line_with_large_steps_is_linear) {
    assert_int_equal(
        CLASS(.shape = LINE, .frame_bytes = 65536, .levels_per_frame = 300, .range = 200000),
        GROWTH_LINEAR);
}

TEST(refused_runs_and_overflows_must_bear_the_class_out) {
    assert_int_equal(CLASS(.shape = HALVING, .frame_bytes = 64, .limit = 8000), GROWTH_LOGARITHMIC);
    assert_int_equal(CLASS(.shape = SQUARE_ROOT, .frame_bytes = 64, .limit = 3000,
                           .checks_late = true, .range = 1000000),
                     GROWTH_NO_CLASS);
    assert_int_equal(CLASS(.shape = LINE, .frame_bytes = 48, .odd_n = 903, .odd_bytes = 1 << 30),
                     GROWTH_NO_CLASS);
    assert_int_equal(CLASS(.shape = LINE, .frame_bytes = 4096, .limit = 11), GROWTH_LINEAR);
}

TEST(a_search_goes_as_far_as_its_class_needs_and_no_further) {
    assert_int_equal(CLASS(.shape = LINE, .frame_bytes = 16, .scratch = 4096, .range = 10),
                     GROWTH_LINEAR);
    assert_int_equal(CLASS(.shape = LINE, .frame_bytes = 4096, .limit = 7), GROWTH_LINEAR);
    struct simulation spent;
    simulate_growth(&(struct recursion){.shape = LINE, .frame_bytes = 48, .range = 10000000}, NONE,
                    &spent);
    assert_in_range(spent.largest_n, (32 << 20) / 48, (64 << 20) / 48);
    assert_int_equal(GROWTH(.fails_when_called_twice = true).status, STATUS_WRONG_VALUE);
}

TEST(a_wrong_value_takes_the_class_from_a_line) {
    struct record found =
        GROWTH(.shape = LINE, .frame_bytes = 112, .fails_when_called_twice = true);
    assert_int_equal(found.status, STATUS_WRONG_VALUE);
    assert_int_equal(found.growth.kind, GROWTH_NO_CLASS);
}

int main(void) {
    return RUN_TESTS(cmocka_unit_test(the_five_classes_at_any_frame_size_and_range),
                     cmocka_unit_test(growth_in_steps_has_its_exact_slope),
                     cmocka_unit_test(growth_in_steps_is_no_logarithm_even_at_small_n),
                     cmocka_unit_test(a_gentle_line_is_linear_and_never_0_bytes_per_level),
                     cmocka_unit_test(a_bounded_stack_is_constant_however_it_began),
                     cmocka_unit_test(growth_that_hides_is_never_constant_or_logarithmic),
                     cmocka_unit_test(a_fit_that_saw_too_little_has_no_class_and_a_cause),
                     cmocka_unit_test(code_that_refuses_takes_the_class_below_its_limit),
                     cmocka_unit_test(the_points_cover_max_n_with_both_parities),
                     cmocka_unit_test(another_measures_run_can_take_a_class_away),
                     cmocka_unit_test(a_line_that_other_measures_have_followed_needs_no_more_runs),
                     cmocka_unit_test(a_line_that_is_cut_off_is_still_a_line),
                     cmocka_unit_test(recursion_on_some_n_only_is_never_less_than_linear),
                     cmocka_unit_test(time_that_explodes_gets_its_class_without_a_timeout),
                     cmocka_unit_test(a_small_max_n_shows_a_line_or_no_class),
                     cmocka_unit_test(a_logarithm_is_seen_under_the_noise_and_when_it_starts_late),
                     cmocka_unit_test(a_line_with_large_steps_is_linear),
                     cmocka_unit_test(refused_runs_and_overflows_must_bear_the_class_out),
                     cmocka_unit_test(a_search_goes_as_far_as_its_class_needs_and_no_further),
                     cmocka_unit_test(a_wrong_value_takes_the_class_from_a_line));
}
