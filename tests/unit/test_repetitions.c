/* The search for shapes, on small simulated programs. Each has a recursion that is easy to miss, or
 * a shape that is easy to misjudge. */
#include "unit.h"

#include "base/memory.h"
#include "simulated_program.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum { STACK_FRAMES = 100 };
/* The call site of every recursion here. */
enum { RECURSION = 1 };

static size_t count_in(const char *text, const char *wanted) {
    size_t count = 0;
    size_t length = strlen(wanted);
    for (; *text != '\0'; text++)
        if (*text == *wanted && strncmp(text, wanted, length) == 0)
            count++;
    return count;
}

/* ---- Languages that a regular expression describes */

/* The program checks its input first, and then recurses once for each `level` in it. */
struct language {
    const char *what;
    const char *sample;
    const char *pattern;
    const char *level;
    const char *close; /* if this is set, a valid input has one for each level */
};

struct matcher {
    struct simulated_program program; /* first, so that a pointer to it is a pointer to the whole */
    const struct language *language;
    regex_t pattern;
};

static bool read_by_pattern(struct simulated_program *program, struct bytes input) {
    struct matcher *matcher = (struct matcher *)program;
    const struct language *language = matcher->language;
    size_t levels = count_in(input.data, language->level);
    if (language->close && count_in(input.data, language->close) != levels)
        return false;
    return regexec(&matcher->pattern, input.data, 0, NULL, 0) == 0 &&
           recurse(program, RECURSION, levels);
}

/* The caller frees the pattern. */
static void open_matcher(struct matcher *matcher, const struct language *language) {
    matcher->program = simulated_program(read_by_pattern, STACK_FRAMES);
    matcher->language = language;
    assert_int_equal(regcomp(&matcher->pattern, language->pattern, REG_EXTENDED | REG_NOSUB), 0);
}

/* Returns the shape that overflows, or NULL. */
static const struct shape *overflowing_shape(struct simulated_program *program,
                                             struct sample sample) {
    assert_int_equal(sample.trial.ending, ACCEPTED);
    struct recursions found = shapes_in(program, (struct samples){&sample, 1});
    const struct recursion *recursion = recursion_through(found, RECURSION, UNLIMITED);
    const struct shape *shape = recursion ? recursion->candidate.input.shape : NULL;
    free(found.items);
    return shape;
}

#define PROSE "Copyright 2020 The Authors. All rights (and wrongs, it's said) are reserved."

static const struct language hard_languages[] = {
    {"a line comment", "// " PROSE "\nx;", "^(//[^\n]*\n)*x;$", .level = "\n"},
    {"a line with no known marker", "REM " PROSE "\nx;", "^(REM [^\n]*\n)*x;$", .level = "\n"},
    {"the end of a line", "x; ! " PROSE "\n", "^x; (![^\n]*\n)*$", .level = "\n"},
    {"a last line with no newline", "x\nREM " PROSE, "^x(\nREM [^\n]*)*\n?$", .level = "\nREM"},
    {"a block comment", "/* " PROSE "\n" PROSE " */x", "^(/\\*[^*]*\\*/)*x$", .level = "/*"},
    {"a nested comment", "/* a */x", "^(/\\*)+[ a]*(\\*/)+x$", .level = "/*", .close = "*/"},
    {"a long clause", "with a, b, c, d, e, f, g do x", "^(with( [a-z]+,){6} [a-z]+ do )*x$",
     .level = "do "},
    {"a piece of a number", "size: 20x30\n", "^size: ([0-9]+x)*[0-9]+\n$", .level = "x"},
    {"a piece of a name", "ab_cd = 1", "^([a-z]{1,9}_)*[a-z]{1,9} = 1$", .level = "_"},
    {"a piece of a code", "_Z1fPFviE", "^_Z1f(PFv)*iE$", .level = "PFv"},
    {"a piece of a string", "get \"ab.cd\"", "^get \"([a-z]+\\.)*[a-z]+\"$", .level = "."},
    {"an escape", "\"a\\u00E9\"", "^\"[a-z]*(\\\\u[0-9A-F]{4})*\"$", .level = "\\u"},
    {"brackets that a string may hold", "\"a ${b}\"", "^\"[^\"]*\"$", .level = "${"},
    {"the last of many signs", "a+a-a*a/a%a^a&a|a<a>a=a,a;a:a?a.a@a~a$ !a",
     "^a([-+*/%^&|<>=,;:?.@~]a)*\\$ !+a$", .level = "!"},
    {"a space", "x = 1", "^x *= 1$", .level = " "},
    {"a stray bracket in a string", "group \"a (b\" {\n\"}\"}\n",
     "^(group \"[^\"]*\" \\{\n)*\"[^\"]*\"(\\}\n)*$", .level = "{\n", .close = "}\n"},
    {"a long heading", "on a b c d e f { x }", "^(on( [a-z]+){6} \\{ )*x( ?\\})*$", .level = "{",
     .close = "}"},
    {"a key that the program insists on", "{\"a\": {\"x\": 1}, \"not\": {\"x\": 1}}",
     "^(\\{(\"a\": \\{\"x\": 1\\}, )?\"not\": )*\\{\"x\": 1\\}+$", .level = "\"not\""},
};

TEST(repetitions_that_are_easy_to_miss_are_found) {
    for (size_t i = 0; i < COUNT_OF(hard_languages); i++) {
        struct matcher matcher;
        open_matcher(&matcher, &hard_languages[i]);
        struct sample sample = sample_of(&matcher.program, hard_languages[i].sample);
        if (!overflowing_shape(&matcher.program, sample))
            fail_msg("%s was missed", hard_languages[i].what);
        regfree(&matcher.pattern);
    }
}

TEST(a_shape_keeps_nothing_of_its_sample_that_it_does_not_need) {
    static const struct language language = {
        .sample = "secret_name = [password,\"hunter2\"] \"hunter3\" 31337\n# by alice\n",
        .pattern = "^[a-z_]+ = \\[+([a-z]+,\"[^\"]*\")?]+ \"[^\"]+\" [0-9]+\n?(#[^\n]*\n?)?$",
        .level = "[",
        .close = "]"};
    struct matcher matcher;
    open_matcher(&matcher, &language);
    struct sample sample = sample_of(&matcher.program, language.sample);
    const struct shape *shape = overflowing_shape(&matcher.program, sample);
    assert_string_equal(shape_preview(shape, 2), "c = [[]] \"a\" 1");
    regfree(&matcher.pattern);
}

/* Both keys may hold anything, so nothing tells the first search that they differ. */
TEST(a_thorough_search_tells_names_apart) {
    static const struct language language = {.pattern = "^[a-z{}:, ]*$",
                                             .level = "next: {next: {next"};
    struct matcher matcher;
    open_matcher(&matcher, &language);
    struct sample samples[] = {sample_of(&matcher.program, "{data: {x}}"),
                               sample_of(&matcher.program, "{data: {x}, next: {x}}")};
    struct shape_search *search =
        search_samples(&matcher.program.oracle, (struct samples){samples, COUNT_OF(samples)});
    struct recursions found = distinct_recursions(search);
    assert_int_equal(found.count, 0);
    free(found.items);

    search_sample_thoroughly(search, &samples[1]);
    found = distinct_recursions(search);
    assert_non_null(recursion_through(found, RECURSION, UNLIMITED));
    free(found.items);
    shape_search_free(search);
    regfree(&matcher.pattern);
}

TEST(only_samples_with_something_new_add_a_construct) {
    static const struct language language = {.pattern = "^[][a-z0-9, -]*$", .level = "@"};
    struct matcher matcher;
    open_matcher(&matcher, &language);
    struct sample samples[] = {sample_of(&matcher.program, "[one, 2]"),
                               sample_of(&matcher.program, "[three, 40]"),
                               sample_of(&matcher.program, "[-1]")};
    free(shapes_in(&matcher.program, (struct samples){samples, COUNT_OF(samples)}).items);
    assert_false(samples[0].adds_construct);
    assert_true(samples[1].adds_construct && samples[2].adds_construct);
    regfree(&matcher.pattern);
}

/* ---- Wide encodings */

static struct wide_encoding {
    size_t mark_bytes, unit_bytes, low_byte;
    struct bytes sample;
} wide_encoding;

/* The language is `not not ... x`. */
static bool read_wide_text(struct simulated_program *program, struct bytes input) {
    size_t mark_bytes = wide_encoding.mark_bytes;
    size_t unit_bytes = wide_encoding.unit_bytes;
    if (input.length <= mark_bytes || (input.length - mark_bytes) % unit_bytes != 0 ||
        memcmp(input.data, wide_encoding.sample.data, mark_bytes) != 0)
        return false;
    size_t length = (input.length - mark_bytes) / unit_bytes;
    for (size_t i = 0; i < length; i++)
        input.data[i] = input.data[mark_bytes + i * unit_bytes + wide_encoding.low_byte];
    input.data[length] = '\0';
    size_t levels = count_in(input.data, "not ");
    return levels * strlen("not ") + 1 == length && input.data[length - 1] == 'x' &&
           recurse(program, RECURSION, levels);
}

#define BYTES(text)                                                                                \
    { (char *)(text), sizeof(text) - 1 }

TEST(a_sample_is_cut_at_its_characters_in_any_encoding) {
    static const struct wide_encoding encodings[] = {
        {3, 1, 0, BYTES("\xEF\xBB\xBFnot x")},
        {2, 2, 0, BYTES("\xFF\xFEn\0o\0t\0 \0x\0")},
        {0, 2, 1, BYTES("\0n\0o\0t\0 \0x")},
        {4, 4, 0, BYTES("\xFF\xFE\0\0n\0\0\0o\0\0\0t\0\0\0 \0\0\0x\0\0\0")},
    };
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        wide_encoding = encodings[i];
        struct simulated_program program = simulated_program(read_wide_text, STACK_FRAMES);
        assert_non_null(
            overflowing_shape(&program, sample_of_bytes(&program, encodings[i].sample)));
    }
}

/* ---- One shape behind another's limit */

/* The language is `--1+2+3`. Only `-` has a limit, and one function evaluates both signs. */
struct calculator {
    struct simulated_program program; /* first, so that a pointer to it is a pointer to the whole */
    size_t most_negations;
    size_t most_bytes;
    bool crashes_on_long_input;
    int overflows_announced;
};

static bool calculate(struct simulated_program *program, struct bytes input) {
    const struct calculator *calculator = (struct calculator *)program;
    size_t negations = strspn(input.data, "-");
    if (negations > calculator->most_negations) {
        recurse(program, RECURSION, calculator->most_negations);
        return false;
    }
    if (input.length > calculator->most_bytes) {
        program->trial.has_gone_wrong = calculator->crashes_on_long_input;
        return false;
    }
    size_t additions = 0;
    const char *digit = input.data + negations;
    for (; *digit >= '0' && *digit <= '9' && digit[1] == '+'; digit += strlen("1+"))
        additions++;
    return *digit >= '0' && *digit <= '9' && digit[1] == '\0' &&
           recurse(program, RECURSION, negations + additions);
}

static void count_overflow(struct oracle *oracle, struct input input, const struct sites *cycle) {
    assert_true(input.shape && sites_contain(cycle, RECURSION));
    ((struct calculator *)oracle)->overflows_announced++;
}

/* Checks that `-` is listed with its limit. Returns the depth of the sum, which is SHALLOW if the
 * sum is not listed. */
static enum depth depth_of_sum(struct calculator *calculator) {
    calculator->program.oracle.on_overflow = count_overflow;
    struct sample sample = sample_of(&calculator->program, "-1+2+3");
    struct recursions found = shapes_in(&calculator->program, (struct samples){&sample, 1});
    assert_in_range(found.count, 1, 2);
    assert_int_equal(found.items[0].depth, LIMITED);
    assert_string_equal(shape_label(found.items[0].candidate.input.shape), "'-'");
    enum depth depth = found.count > 1 ? found.items[1].depth : SHALLOW;
    free(found.items);
    return depth;
}

TEST(a_limit_beyond_the_first_n_hides_no_overflow) {
    struct calculator calculator = {.program = simulated_program(calculate, 2 * DEEP_N),
                                    .most_negations = DEEP_N + DEEP_N / 2,
                                    .most_bytes = SIZE_MAX};
    assert_int_equal(depth_of_sum(&calculator), UNLIMITED);
    assert_int_equal(calculator.overflows_announced, 1);
}

/* A sum has two bytes per level, so the cap on the input's length is its only limit. */
TEST(a_shape_with_a_cap_on_its_length_is_listed_if_it_is_more_dangerous) {
    enum { FRAMES = 1000, NEGATIONS = 100 };
    static const struct {
        size_t most_bytes;
        bool is_silent, crashes;
        enum depth depth;
    } cases[] = {
        {.most_bytes = 2 * FRAMES + 10, .depth = UNLIMITED},
        {.most_bytes = 2 * FRAMES + 10, .is_silent = true, .depth = UNLIMITED},
        {.most_bytes = FRAMES, .depth = LIMITED},
        {.most_bytes = NEGATIONS + 10, .depth = SHALLOW},
        {.most_bytes = NEGATIONS + 10, .crashes = true, .depth = LIMITED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct calculator calculator = {.program = simulated_program(calculate, FRAMES),
                                        .most_negations = NEGATIONS,
                                        .most_bytes = cases[i].most_bytes,
                                        .crashes_on_long_input = cases[i].crashes};
        calculator.program.oracle.accepts_anything = cases[i].is_silent;
        if (depth_of_sum(&calculator) != cases[i].depth)
            fail_msg("case %zu was misjudged", i);
    }
}

/* The sum overflows only in runs that are too slow for the search's usual time limit. With a cap on
 * the input's length, the first run is refused at once. */
TEST(a_slow_overflow_is_announced_before_the_search_ends) {
    enum { FRAMES = 5000, NEGATIONS = 100, LEAST_SLOW_N = 2000 };
    const size_t caps[] = {SIZE_MAX, 3 * FRAMES};
    for (size_t i = 0; i < COUNT_OF(caps); i++) {
        struct calculator calculator = {.program = simulated_program(calculate, FRAMES),
                                        .most_negations = NEGATIONS,
                                        .most_bytes = caps[i]};
        calculator.program.least_slow_n = LEAST_SLOW_N;
        calculator.program.oracle.on_overflow = count_overflow;
        struct sample sample = sample_of(&calculator.program, "1+2+3");
        struct samples samples = {&sample, 1};
        shape_search_free(search_samples(&calculator.program.oracle, samples));
        assert_int_equal(calculator.overflows_announced, 1);
    }
}

int main(void) {
    return RUN_TESTS(
        cmocka_unit_test(repetitions_that_are_easy_to_miss_are_found),
        cmocka_unit_test(a_shape_keeps_nothing_of_its_sample_that_it_does_not_need),
        cmocka_unit_test(a_thorough_search_tells_names_apart),
        cmocka_unit_test(only_samples_with_something_new_add_a_construct),
        cmocka_unit_test(a_sample_is_cut_at_its_characters_in_any_encoding),
        cmocka_unit_test(a_slow_overflow_is_announced_before_the_search_ends),
        cmocka_unit_test(a_limit_beyond_the_first_n_hides_no_overflow),
        cmocka_unit_test(a_shape_with_a_cap_on_its_length_is_listed_if_it_is_more_dangerous));
}
