/* The growth fit, the threshold search and the statistics, on made-up stacks and samples. */
#include "unit.h"

#include "measure/search.h"
#include "measure/statistics.h"

#include <math.h>

enum { STACK = 1 << 20 };

struct shape {
    double (*peak)(double n);
    double seconds_per_n_squared;
};

static struct outcome probe(void *context, unsigned long n) {
    const struct shape *shape = context;
    size_t peak = (size_t)shape->peak((double)n);
    return (struct outcome){.status = peak > STACK ? RUN_STACK_OVERFLOW : RUN_OK,
                            .peak_stack = peak,
                            .headroom = STACK - peak,
                            .seconds = shape->seconds_per_n_squared * (double)n * (double)n};
}

static double staircase(double n) {
    return 300 + floor(n / 6) * 80;
}

static double gentle(double n) {
    return 300 + n;
}

static double halving(double n) {
    return 300 + 16 * floor(log2(n + 1));
}

static double one_step(double n) {
    return n < 1000 ? 300 : 60000;
}

static double library_scratch(double n) {
    return halving(n) + fmin(2.5 * n, 150000);
}

static double rare_frames(double n) {
    return 300 + 32 * floor(n / 8192);
}

static double doubling(double n) {
    return 300 + 80 * exp2(n);
}

static double hump(double n) {
    return n > 200 && n < 2000 ? 2 * STACK : 300;
}

static struct growth fit(double (*peak)(double)) {
    return growth_fit(probe, &(struct shape){.peak = peak}, 1000000, NO_N);
}

TEST(a_staircase_has_its_exact_slope) {
    assert_int_equal(fit(staircase).kind, GROWTH_LINEAR);
    assert_true(fabs(fit(staircase).bytes_per_level - 80.0 / 6) < 1e-9);
}

TEST(classes_are_told_apart) {
    assert_int_equal(fit(gentle).kind, GROWTH_LINEAR);
    assert_int_equal(fit(rare_frames).kind, GROWTH_LINEAR);
    assert_true(fit(doubling).accelerating && !fit(staircase).accelerating);
    assert_int_equal(fit(halving).kind, GROWTH_LOGARITHMIC);
    assert_int_equal(fit(library_scratch).kind, GROWTH_LOGARITHMIC);
    assert_int_equal(fit(one_step).kind, GROWTH_CONSTANT);
}

TEST(an_unexplained_overflow_gives_no_class) {
    assert_int_equal(fit(hump).failure.status, RUN_STACK_OVERFLOW);
    assert_int_equal(fit(hump).failed_at, 840);
}

TEST(a_probe_forecast_to_be_slow_is_not_made) {
    struct shape shape = {staircase, 1e-8};
    struct search search = {probe, &shape, STACK, 80.0 / 6, .seconds = 10};
    struct threshold found = search_threshold(&search);
    assert_int_equal(threshold_status(&found), THRESHOLD_EXACT); /* one probe forecasts linearly */

    shape.peak = gentle;
    search.bytes_per_level = 1;
    found = search_threshold(&search);
    assert_int_equal(threshold_status(&found), THRESHOLD_TOO_SLOW);
    assert_int_equal(found.estimated_at, STACK - 300);
    assert_int_equal(found.overflows_at, NO_N);
}

TEST(a_larger_n_that_fits_is_irregular) {
    struct search search = {probe, &(struct shape){.peak = hump}, STACK, 0, true, .range = 10000};
    struct threshold found = search_threshold(&search);
    assert_int_equal(threshold_status(&found), THRESHOLD_IRREGULAR);
    assert_int_equal(found.overflows_at, 300);
    assert_int_equal(found.completes_at, 10000);
}

/* The ranks are those of the sign test's table: 2 and 9 of 10, 40 and 61 of 100. */
TEST(the_interval_takes_the_right_order_statistics) {
    const double expected[][4] = {{1, 1, 1, 1}, {7, 4, 1, 7}, {10, 5.5, 2, 9}, {100, 50.5, 40, 61}};
    for (size_t i = 0; i < 4; i++) {
        double samples[100];
        size_t count = (size_t)expected[i][0];
        for (size_t k = 0; k < count; k++)
            samples[k] = (double)(count - k);
        struct estimate estimate = estimate_median(samples, count);
        assert_true(estimate.median == expected[i][1]);
        assert_true(estimate.low == expected[i][2] && estimate.high == expected[i][3]);
    }
}

int main(void) {
    return RUN_TESTS(cmocka_unit_test(a_staircase_has_its_exact_slope),
                     cmocka_unit_test(classes_are_told_apart),
                     cmocka_unit_test(an_unexplained_overflow_gives_no_class),
                     cmocka_unit_test(a_probe_forecast_to_be_slow_is_not_made),
                     cmocka_unit_test(a_larger_n_that_fits_is_irregular),
                     cmocka_unit_test(the_interval_takes_the_right_order_statistics));
}
