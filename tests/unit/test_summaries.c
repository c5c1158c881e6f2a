/* What is made of many samples, and of many frames. */
#include "unit.h"

#include "analysis/cycle.h"
#include "analysis/statistics.h"

#include <stdio.h>
#include <string.h>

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

/* Each letter is a function, innermost first. The recursion began with `outermost`. */
static const char *cycle_of(const char *frames, char outermost) {
    static struct backtrace backtrace;
    static char names[16];
    backtrace = (struct backtrace){.frame_count = strlen(frames), .site_count = 26};
    for (size_t i = 0; i < backtrace.frame_count; i++) {
        backtrace.frames[i].site = (size_t)(frames[i] - 'a');
        backtrace.frames[i].bytes = 16;
        backtrace.sites[frames[i] - 'a'].function[0] = frames[i];
    }
    backtrace.sites[outermost - 'a'].outermost_slot = 1;
    struct cycle cycle = cycle_in(&backtrace);
    for (size_t i = 0; i <= cycle.count; i++)
        names[i] = (char)(i < cycle.count ? cycle.items[i].function[0] : '\0');
    return names;
}

TEST(the_cycle_is_the_shortest_that_repeats_and_starts_outermost) {
    assert_string_equal(cycle_of("xyaaaaaaaaaaaaaaaaz", 'a'), "a");
    assert_string_equal(cycle_of("xcbacbacbacbacbacb", 'a'), "abc");
    assert_string_equal(cycle_of("xcbacbacbacbacbacb", 'b'), "bca");
    assert_string_equal(cycle_of("xxxbaabaabaabaabaabaa", 'b'), "baa");
    assert_string_equal(cycle_of("abcdefg", 'a'), "");
}

TEST(a_frame_that_serves_several_levels_is_noticed) {
    struct cycle cycle = {(struct frame[]){{.bytes = 80}}, 1};
    assert_int_equal(levels_in(cycle, 80.0 / 6), 6);
    assert_int_equal(levels_in(cycle, 80), NONE);
}

int main(void) {
    return RUN_TESTS(cmocka_unit_test(the_interval_takes_the_right_order_statistics),
                     cmocka_unit_test(the_cycle_is_the_shortest_that_repeats_and_starts_outermost),
                     cmocka_unit_test(a_frame_that_serves_several_levels_is_noticed));
}
