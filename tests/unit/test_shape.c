/* The escapes of a shape: what they write, how large that is, and where n must stop. */
#include "unit.h"

#include "base/memory.h"
#include "base/shape.h"
#include "simulation.h"

#include <stdlib.h>
#include <string.h>

#define SHAPE(...) shape_parse((struct shape_spelling){.parts = {__VA_ARGS__}})

/* The caller frees `data`. */
static struct bytes input_of(const struct shape *shape, unsigned long n) {
    struct bytes input;
    FILE *stream = open_memstream(&input.data, &input.length);
    shape_write(shape, n, stream);
    fclose(stream);
    return input;
}

static size_t size_of_input(const struct shape *shape, unsigned long n) {
    struct bytes input = input_of(shape, n);
    free(input.data);
    return input.length;
}

/* `expected` is a spelling that has no escapes in braces. */
static void assert_input(const struct shape *shape, unsigned long n, const char *expected) {
    struct bytes input = input_of(shape, n);
    assert_string_equal(shape_spell_bytes(input), expected);
    free(input.data);
}

TEST(levels_count_from_one_between_the_prefix_and_the_middle) {
    assert_input(SHAPE("p\\{i}\\{i+1}", "(\\{i}\\{i+1}", "m\\{i}", "\\{i})", "s\\{i}/\\{n}"), 2,
                 "p01(12(23m32)1)s3/2");
    assert_input(SHAPE(NULL, "a\\{i:wide},"), 2, "a100000001,a100000002,");
    assert_input(SHAPE("a\\n", "\\{indent}b\\n", "\\{indent:tab}c"), 2,
                 "a\\n b\\n  b\\n\\t\\t\\tc");
}

TEST(a_length_counts_to_the_end_of_its_level) {
    assert_input(SHAPE(NULL, "0\\{length:der}", "\\x05\\x00"), 2, "0\\x040\\x02\\x05\\x00");
    assert_input(SHAPE("\\{length:decimal}=", "\\{length:decimal-2}:", "abcdefg", "]", "!"), 2,
                 "16=10:7:abcdefg]]!");
    assert_input(SHAPE(NULL, "\\{length:u32be+4}\\{length:u16le}", "x"), 1,
                 "\\x00\\x00\\x00\\x07\\x01\\x00x");
    assert_input(SHAPE(NULL, "(", "\\{length:decimal}ab", "\\{length:decimal})", "!"), 1,
                 "(2ab1)!");
}

TEST(each_encoding_writes_and_reads_300) {
    static const char *const fields[LENGTH_ENCODINGS] = {
        "\\x82\\x01,",      "\\xAC\\x02",      "300", "\\x01,", ",\\x01",
        "\\x00\\x00\\x01,", ",\\x01\\x00\\x00"};
    for (enum length_encoding encoding = 0; encoding < LENGTH_ENCODINGS; encoding++) {
        struct length_field field = length_encode(encoding, 300);
        struct bytes bytes = {(char *)field.bytes, field.width};
        assert_string_equal(shape_spell_bytes(bytes), fields[encoding]);
        unsigned long value;
        assert_int_equal(length_decode(encoding, bytes, &value), field.width);
        assert_int_equal(value, 300);
    }
    unsigned long unused;
    assert_int_equal(length_decode(LENGTH_DER, (struct bytes){"\x82\x01", 2}, &unused), 0);
}

TEST(a_spelling_reads_back_and_old_ones_keep_their_meaning) {
    const char *spelling = "\\\\{i}{n}\\{i}\\{i+1}\\{n}\\{indent}\\{indent:tab}\\{length:varint-2}";
    assert_null(shape_check_part(spelling));
    assert_string_equal(shape_spelling_of(SHAPE(spelling)).parts[PREFIX], spelling);
    assert_input(SHAPE(NULL, "\\\\{i}{n}"), 1, "\\\\{i}{n}");
    assert_int_not_equal(shape_order(SHAPE("\\{length:der}"), SHAPE("\\{length:der+1}")), 0);
    assert_int_not_equal(shape_order(SHAPE("\\{i}"), SHAPE("\\\\{i}")), 0);
}

TEST(a_malformed_escape_is_shown_the_right_form) {
    static const char *const numbers[] = {"\\{j}", "\\{i", "\\{i+2}", "\\{}", "\\{indent:2}"};
    static const char *const lengths[] = {"\\{length}", "\\{length:u8}", "\\{length:der+}",
                                          "\\{length:der+99999999999999999999}", "\\{length:der"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        assert_non_null(strstr(shape_check_part(numbers[i]), "\\{i+1}, \\{n}"));
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        assert_non_null(strstr(shape_check_part(lengths[i]), "\\{length:u32be+4}"));
}

TEST(only_some_escapes_make_a_shape_depend_on_n) {
    assert_true(shape_depends_on_n(SHAPE("\\{n}")));
    assert_true(shape_depends_on_n(SHAPE(NULL, NULL, "\\{indent}")));
    assert_false(shape_depends_on_n(SHAPE("\\{i}", "", "\\{length:der}x")));
}

TEST(the_largest_n_is_the_last_whose_input_fits) {
    const struct shape *shapes[] = {
        SHAPE("ab", "(", "1", ")", ";"),
        SHAPE("v\\{n}", "v\\{i}=v\\{i+1};", "v\\{i}", "\\{i}"),
        SHAPE("\\{length:varint}", "0\\{length:der}", "x"),
        SHAPE(NULL, "\\{i}\\{length:decimal}\\{length:varint}", "", "]"),
        SHAPE(NULL, "\\{indent}a\\n"),
        SHAPE(NULL, "\\{length:der}\\{indent}\\{indent}", "", "\\{indent}\\{i}"),
        SHAPE(NULL, NULL, "\\{indent}"),
        NULL,
    };
    for (size_t i = 0; shapes[i]; i++) {
        for (size_t most_bytes = 30; most_bytes < 150000; most_bytes = most_bytes * 3 / 2) {
            unsigned long n = shape_largest_n(shapes[i], most_bytes);
            assert_true(size_of_input(shapes[i], n) <= most_bytes);
            assert_true(size_of_input(shapes[i], n + 1) > most_bytes);
        }
    }
}

TEST(indentation_and_short_lengths_have_a_ceiling) {
    const struct shape *indented = SHAPE(NULL, "\\{indent}a\\n");
    assert_int_equal(shape_largest_n(indented, LARGEST_INPUT_BYTES), 23167);
    assert_non_null(strstr(shape_ceiling_cause(indented), "256 MiB"));

    /* The outermost length is 4 (n - 1) + 1. */
    const struct shape *short_lengths = SHAPE(NULL, "ab\\{length:u16be}", "x");
    assert_int_equal(shape_largest_n(short_lengths, LARGEST_INPUT_BYTES), 16384);
    assert_null(shape_size_problem(short_lengths, 16384));
    assert_non_null(strstr(shape_ceiling_cause(short_lengths), "too large for u16be"));

    assert_null(shape_ceiling_cause(SHAPE(NULL, "0\\{length:der}")));
    assert_non_null(strstr(shape_size_problem(SHAPE(NULL, "\\{length:der-1}"), 1), "below zero"));
}

TEST(a_count_is_tiny_for_any_n) {
    const struct shape *count = SHAPE("\\{length:der}", NULL, "a{\\{n}}");
    assert_int_equal(shape_largest_n(count, LARGEST_INPUT_BYTES), LARGEST_N);
    assert_input(count, LARGEST_N, "\\x16a{9223372036854775807}");
}

TEST(the_deepest_point_is_past_the_indentation_or_at_the_count) {
    assert_int_equal(shape_deepest_point(SHAPE("p\\n", "\\{indent}a\\n", "\\{indent}m"), 2),
                     strlen("p\n a\n  a\n   "));
    assert_int_equal(shape_deepest_point(SHAPE("p", NULL, "a{\\{n}}", NULL, "s"), 100),
                     strlen("pa{"));
    assert_int_equal(shape_deepest_point(SHAPE(NULL, "(", "1", ")"), 2), NONE);
}

/* ---- Verdicts on a shape that has a ceiling */

enum { CEILING = 16000, STACK_BYTES = 1 << 20 };

static struct record threshold_below_ceiling(struct recursion recursion, const char *runtime) {
    struct simulation simulation = {.recursion = recursion};
    struct run_history history = simulation_open(&simulation, STACK_BYTES);
    simulation.subject.largest_input_n = CEILING;
    simulation.subject.ceiling_cause = "a length would be too large";
    simulation.subject.self_checking_runtime = runtime;
    simulation.subject.runtime_max_n = LARGEST_N;
    struct query query = BLANK_QUERY;
    struct record record = measure_threshold(&history, &query, STACK_BYTES, NULL);
    run_history_free(&history);
    assert_true(simulation.largest_n <= CEILING);
    return record;
}

static struct record verdict_on_line(unsigned long frame_bytes, unsigned long limit) {
    struct recursion line = {.shape = LINE, .frame_bytes = frame_bytes, .limit = limit};
    return threshold_below_ceiling(line, NULL);
}

TEST(a_stack_that_still_grows_at_the_ceiling_is_not_safe) {
    struct record growing = verdict_on_line(32, 0);
    assert_int_equal(growing.threshold.verdict, VERDICT_INCONCLUSIVE);
    assert_int_equal(growing.threshold.refuses_at, NONE);
    assert_non_null(strstr(growing.cause, "still growing at n = 16,000, and for a larger n a len"));

    struct record unwatched = threshold_below_ceiling((struct recursion){.shape = FLAT}, "Go");
    assert_int_equal(unwatched.threshold.verdict, VERDICT_INCONCLUSIVE);
}

TEST(an_overflow_or_a_limit_below_the_ceiling_is_found) {
    assert_int_equal(verdict_on_line(66, 0).threshold.verdict, VERDICT_OVERFLOWS);
    assert_int_equal(verdict_on_line(32, 100).threshold.verdict, VERDICT_REFUSES);
    assert_int_equal(verdict_on_line(32, 5000).threshold.verdict, VERDICT_REFUSES);
    /* Too few n lie past this limit to show that it holds. */
    assert_int_equal(verdict_on_line(32, 15000).threshold.verdict, VERDICT_INCONCLUSIVE);
    struct record flat = threshold_below_ceiling((struct recursion){.shape = FLAT}, NULL);
    assert_int_equal(flat.threshold.verdict, VERDICT_FITS);
}

int main(void) {
    return RUN_TESTS(cmocka_unit_test(levels_count_from_one_between_the_prefix_and_the_middle),
                     cmocka_unit_test(a_length_counts_to_the_end_of_its_level),
                     cmocka_unit_test(each_encoding_writes_and_reads_300),
                     cmocka_unit_test(a_spelling_reads_back_and_old_ones_keep_their_meaning),
                     cmocka_unit_test(a_malformed_escape_is_shown_the_right_form),
                     cmocka_unit_test(only_some_escapes_make_a_shape_depend_on_n),
                     cmocka_unit_test(the_largest_n_is_the_last_whose_input_fits),
                     cmocka_unit_test(indentation_and_short_lengths_have_a_ceiling),
                     cmocka_unit_test(a_count_is_tiny_for_any_n),
                     cmocka_unit_test(the_deepest_point_is_past_the_indentation_or_at_the_count),
                     cmocka_unit_test(a_stack_that_still_grows_at_the_ceiling_is_not_safe),
                     cmocka_unit_test(an_overflow_or_a_limit_below_the_ceiling_is_found));
}
