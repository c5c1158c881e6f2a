/* What is made of many samples, and of many frames. */
#include "unit.h"

#include "analysis/cycle.h"
#include "analysis/statistics.h"

#include <stdio.h>
#include <string.h>

TEST(the_interval_drops_the_extremes_only_on_a_steady_machine) {
    for (int is_busy = 0; is_busy < 2; is_busy++) {
        double ratios[10], times[10];
        for (int k = 0; k < 10; k++) {
            ratios[k] = 10 - k;
            times[k] = k == 0 || (is_busy && k == 1) ? 150 : 100;
        }
        struct estimate estimate = estimate_ratio(ratios, times, 10);
        assert_true(estimate.median == 5.5);
        assert_float_equal(estimate.low, is_busy ? 1 : 1.75, 1e-6);
        assert_float_equal(estimate.high, is_busy ? 12.25 : 11, 1e-6);
    }
}

TEST(an_interval_is_the_same_whichever_case_is_the_baseline) {
    double ratios[10], inverses[10], times[10];
    for (int k = 0; k < 10; k++) {
        ratios[k] = 1.001 + k;
        inverses[k] = 1 / ratios[k];
        times[k] = 100;
    }
    struct estimate slower = estimate_ratio(ratios, times, 10);
    struct estimate faster = estimate_ratio(inverses, times, 10);
    assert_float_equal(slower.low * faster.high, 1, 1e-6);
    assert_float_equal(slower.high * faster.low, 1, 1e-6);
}

TEST(a_wider_interval_supports_fewer_digits) {
    assert_int_equal(supported_digits((struct estimate){1.356, 1.354, 1.358}), 4);
    assert_int_equal(supported_digits((struct estimate){1.356, 1.34, 1.37}), 3);
    assert_int_equal(supported_digits((struct estimate){1356, 1200, 1500}), 2);
    assert_int_equal(supported_digits((struct estimate){1.3, 0.5, 40}), 1);
    assert_int_equal(supported_digits((struct estimate){1, 1, 1}), 4);
}

/* Each letter is a function, innermost first. The recursion began with `outermost`. */
static const char *cycle_of(const char *frames, char outermost) {
    static struct backtrace backtrace;
    static char names[16];
    backtrace = (struct backtrace){.frame_count = strlen(frames), .site_count = 26};
    for (size_t i = 0; i < backtrace.frame_count; i++) {
        backtrace.frames[i].site = (size_t)(frames[i] - 'a');
        backtrace.frames[i].bytes = 16;
        backtrace.sites[frames[i] - 'a'].places[0].function =
            backtrace_text(&backtrace, &frames[i], 1);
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
    return RUN_TESTS(cmocka_unit_test(the_interval_drops_the_extremes_only_on_a_steady_machine),
                     cmocka_unit_test(an_interval_is_the_same_whichever_case_is_the_baseline),
                     cmocka_unit_test(a_wider_interval_supports_fewer_digits),
                     cmocka_unit_test(the_cycle_is_the_shortest_that_repeats_and_starts_outermost),
                     cmocka_unit_test(a_frame_that_serves_several_levels_is_noticed));
}
