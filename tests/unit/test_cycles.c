/* The cycle that is found in many frames. */
#include "unit.h"

#include "depth/cycle.h"
#include "results/record.h"

#include <stdio.h>
#include <string.h>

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
    return RUN_TESTS(cmocka_unit_test(the_cycle_is_the_shortest_that_repeats_and_starts_outermost),
                     cmocka_unit_test(a_frame_that_serves_several_levels_is_noticed));
}
