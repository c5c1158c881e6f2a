/* Reading and writing numbers and names. */
#include "unit.h"

#include "base/names.h"
#include "base/shape.h"
#include "base/text.h"
#include "base/utf8.h"
#include "cli/fail.h"
#include "cli/parse.h"

#include <stdlib.h>
#include <string.h>

TEST(counts_as_people_type_them) {
    const char *forms[] = {"10000", "10_000", "10,000", "1e4",    "1E+4",       "10k",
                           "10 K",  "0.01M",  "+10000", "010000", " 10000\r\n", "1.0e4"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        unsigned long count = 0;
        assert_null(parse_count(forms[i], &count));
        assert_int_equal(count, 10000);
    }
}

TEST(a_refusal_names_its_cause) {
    const char *cases[][2] = {{"", "empty"},
                              {"-5", "negative"},
                              {"ten", "not a number"},
                              {"1,5", "comma"},
                              {"0,500", "comma"},
                              {"1234,567", "comma"},
                              {"1.5", "whole"},
                              {"10.000", "decimal point"},
                              {"1e-1", "whole"},
                              {"0x10", "not a number"},
                              {"1__0", "not a number"},
                              {"1e999999999999999999999", "large"},
                              {"9223372036854775808", "large"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *problem = parse_count(cases[i][0], &(unsigned long){0});
        assert_true(problem && strstr(problem, cases[i][1]));
    }
}

TEST(sizes_are_powers_of_1024) {
    const char *forms[] = {"1.5M", "1536k", "1536 KiB", "1536KB", "1572864", "1572864B"};
    size_t bytes = 0;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_null(parse_size(forms[i], &bytes));
        assert_int_equal(bytes, 1572864);
    }
    assert_non_null(parse_size("0", &bytes));
    assert_non_null(parse_size("2000G", &bytes));
    assert_non_null(parse_size("8X", &bytes));
}

TEST(times_and_percentages) {
    double value = 0;
    assert_null(parse_seconds("250ms", &value));
    assert_true(value == 0.25);
    assert_null(parse_percent("0.5%", &value));
    assert_true(value == 0.5);
    assert_non_null(parse_seconds("0", &value));
    assert_non_null(parse_seconds("nan", &value));
}

TEST(figures_have_units) {
    assert_string_equal(count_text(1002003), "1,002,003");
    assert_string_equal(size_text(8 << 20), "8 MiB");
    assert_string_equal(duration_text(35210), "35.2 µs");
    assert_string_equal(duration_text(999.9), "1.00 µs");
}

TEST(a_slope_is_never_shown_as_nothing) {
    assert_string_equal(slope_text(40.0 / 3), "13.3 B");
    assert_string_equal(slope_text(0.0039062), "0.0039 B");
}

TEST(escapes_in_input) {
    const char *spelling = "a\\n\\t\\\\\\x00\\xfF";
    assert_null(shape_check_part(spelling));
    const struct shape *shape = shape_parse((struct shape_spelling){.parts[MIDDLE] = spelling});
    struct bytes input;
    FILE *stream = open_memstream(&input.data, &input.length);
    shape_write(shape, 1, stream);
    fclose(stream);
    assert_int_equal(input.length, 6);
    assert_memory_equal(input.data, "a\n\t\\\0\xff", 6);
    free(input.data);
    assert_string_equal(shape_spelling_of(shape).parts[MIDDLE], "a\\n\\t\\\\\\x00\\xFF");
    assert_non_null(shape_check_part("\\("));
    assert_non_null(shape_check_part("\\"));
}

TEST(outside_text_cannot_steer_a_terminal) {
    /* NOLINTNEXTLINE(misc-misleading-bidirectional) */
    char text[] = "µ\x1b[2J\xc2\x9b\x9b\xe2\x80\xae\xed\xa0\x80\xe2";
    assert_string_equal(make_printable(text), "µ [2J ? ????");
}

TEST(names_match_loosely_and_suggest) {
    struct names valid = {(const char *[]){"naive", "explicit-stack", "Loop", "loop"}, 4};
    assert_string_equal(names_match(valid, "Explicit_Stack"), "explicit-stack");
    assert_string_equal(names_match(valid, "loop"), "loop");
    assert_null(names_match(valid, "explicit"));
    assert_string_equal(names_nearest(valid, "niave"), "naive");
    assert_string_equal(names_nearest(valid, "explicit"), "explicit-stack");
    assert_null(names_nearest(valid, "trampoline"));
    struct names all = names_require_list(valid, "naive, ALL", "strategy");
    assert_int_equal(all.count, 4);
    names_free(&all);
}

int main(void) {
    return RUN_TESTS(
        cmocka_unit_test(counts_as_people_type_them), cmocka_unit_test(a_refusal_names_its_cause),
        cmocka_unit_test(sizes_are_powers_of_1024), cmocka_unit_test(times_and_percentages),
        cmocka_unit_test(figures_have_units), cmocka_unit_test(a_slope_is_never_shown_as_nothing),
        cmocka_unit_test(escapes_in_input), cmocka_unit_test(outside_text_cannot_steer_a_terminal),
        cmocka_unit_test(names_match_loosely_and_suggest));
}
