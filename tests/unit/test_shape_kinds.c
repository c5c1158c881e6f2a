/* Each kind of shape that plain repetition cannot make, on the parser of a simulated format. */
#include "unit.h"

#include "base/memory.h"
#include "base/note.h"
#include "base/shell.h"
#include "program/explore/changing/changing_shapes.h"
#include "program/explore/changing/drafts.h"
#include "program/explore/changing/shape_kind.h"
#include "program/explore/find_shapes.h"
#include "simulated_format.h"

#include <stdlib.h>
#include <string.h>

/* Returns each shape that the kinds find in one sample, as the options that make it, after a word
 * for its depth. */
static const char *shapes_in(struct format *format, const char *name, struct bytes text) {
    static const char *const depths[] = {
        [LIMITED] = "limited", [GROWING] = "growing", [UNLIMITED] = "overflows"};
    struct sample sample = sample_of_format(format, name, text);
    assert_int_equal(sample.trial.ending, ACCEPTED);
    struct gathered gathered = {.oracle = &format->oracle};
    try_changing_shapes(&gathered, (struct samples){&sample, 1}, EFFORT_USUAL);
    assert_int_equal(format->oracle.untried, 0);

    struct recursions found = choose_shapes(&gathered);
    struct names words = {0};
    for (size_t i = 0; i < found.count; i++) {
        APPEND(words, depths[found.items[i].depth]);
        shape_add_options(found.items[i].candidate.input.shape, &words);
    }
    const char *shapes = names_joined(words, " ");
    names_free(&words);
    free(found.items);
    gathered_free(&gathered);
    return shapes;
}

static const char *shapes_in_text(struct format format, const char *text) {
    return shapes_in(&format, "sample.txt", bytes_in(text));
}

static void assert_has(const char *shapes, const char *wanted) {
    if (!strstr(shapes, wanted))
        assert_string_equal(shapes, wanted);
}

TEST(a_cycle_of_names_is_one_small_input) {
    const char *sample = "x = 1\na = ${b}\nb = 1\n!a\n";
    struct format format = plain_format();
    assert_has(shapes_in_text(format, sample), "overflows --middle a = ${a} --suffix \\n!a\\n");
    format.cycle_check = NOTICES_DIRECT_CYCLES;
    assert_has(shapes_in_text(format, sample), "overflows --middle a = ${a2}\\na2 = ${a} ");
}

TEST(a_construct_past_the_allowance_counts_as_untried) {
    struct drafts drafts = {.allowance.clear = 1};
    assert_true(begin_construct(&drafts, (struct construct){.outline = 1}));
    assert_false(begin_construct(&drafts, (struct construct){.outline = 1, .detail = 1}));
    assert_int_equal(drafts.untried, 0);
    assert_false(begin_construct(&drafts, (struct construct){.outline = 2}));
    assert_int_equal(drafts.untried, 1);
    drafts_free(&drafts);
}

TEST(a_sample_that_is_too_large_is_reported) {
    static char blank_lines[100000];
    memset(blank_lines, '\n', sizeof blank_lines - 1);
    shapes_in_text(plain_format(), blank_lines);
    size_t count;
    const char **notes = notes_so_far(&count);
    assert_true(count > 0);
    assert_has(notes[count - 1], "not tried in 1 of the samples");
}

TEST(a_use_of_a_name_is_put_into_its_definition) {
    assert_has(shapes_in_text(plain_format(), "a = 1\nb = ${a}\n!a\n"),
               "overflows --middle a = ${a} ");
}

TEST(a_chain_of_names_keeps_both_ends_and_takes_either_order) {
    const char *sample = "b = 1\na = ${b}\n!a\n";
    struct format format = plain_format();
    format.needs_earlier_definition = true;
    assert_string_equal(shapes_in_text(format, sample),
                        "overflows --prefix b = 1\\nv1 = ${b}\\n --open v\\{i+1} = ${v\\{i}}\\n "
                        "--middle a = ${v\\{i}} --suffix \\n!a\\n");
}

TEST(a_definition_that_may_not_be_repeated_gets_numbered_names) {
    struct format format = plain_format();
    assert_string_equal(shapes_in_text(format, "a = 1\n"), "");
    format.frees_names_recursively = true;
    assert_has(shapes_in_text(format, "a = 1\n"), "overflows --open \\na\\{i:wide} = 1 ");
}

/* Returns the options of each construct's first draft, with no run to check them. */
static const char *drafts_of_kind(const struct shape_kind *kind, const char *text) {
    enum { AMPLE = 20 };
    struct sample sample = {.text = bytes_in(text)};
    struct drafts drafts = {.allowance = {.clear = AMPLE, .lookalikes = AMPLE}};
    kind->list_from_sample(&sample, &drafts);
    struct names words = {0};
    for (size_t i = 0; i < drafts.count; i++)
        shape_add_options(drafts.items[i].items[0].candidate.input.shape, &words);
    const char *options = names_joined(words, " ");
    names_free(&words);
    drafts_free(&drafts);
    return options;
}

static const char *numbered_drafts_of(const char *text) {
    return drafts_of_kind(&numbered_names_kind, text);
}

TEST(a_number_that_may_be_a_capacity_rules_out_counted_items_and_chains) {
    assert_has(drafts_of_kind(&counted_items_kind, "size 2:\na 7\nb 8\n"),
               "--prefix size \\{n}: --open \\na 7 --suffix \\n");
    assert_string_equal(drafts_of_kind(&counted_items_kind, "2 100\na\nb\n"), "");
    assert_has(drafts_of_kind(&number_chain_kind, "0 1\n1 2\n2 3\n"), "--prefix 0 1\\n ");
    assert_string_equal(drafts_of_kind(&number_chain_kind, "100\n1 2\n2 3\n"), "");
}

TEST(names_are_numbered_in_nests_and_in_attributes_too) {
    assert_has(numbered_drafts_of("node a {x}"),
               "--open node a\\{i:wide} { --middle node a {x} --close }");
    assert_has(numbered_drafts_of("a {\n x\n}"),
               "--open a\\{i:wide} {\\n --middle a {\\n x\\n} --close \\n}");
    assert_has(numbered_drafts_of("<t a=\"1\"/>"), "--open  a\\{i:wide}=\"1\" --suffix />");
}

TEST(indentation_takes_the_smallest_step_that_is_accepted) {
    const char *sample = "pass\ngroup:\n    pass\npass\n";
    struct format format = plain_format();
    assert_has(shapes_in_text(format, sample),
               "--open \\{indent}group:\\n --middle \\{indent}pass");
    format.indent_step = 4;
    assert_has(shapes_in_text(format, sample), "--open \\{indent}\\{indent}\\{indent}\\{indent}g");
}

TEST(a_count_is_listed_only_if_the_stack_grows_with_it) {
    struct format format = plain_format();
    assert_string_equal(shapes_in_text(format, "pass\n*4\n"),
                        "overflows --middle *\\{n} --suffix \\n");
    format.count_takes_time = true;
    assert_string_equal(shapes_in_text(format, "pass\n*4\n"), "");
}

TEST(a_record_is_nested_even_if_the_sample_has_none_inside_another) {
    struct format format = plain_format();
    assert_string_equal(shapes_in(&format, "empty.bin", (struct bytes){"\x1A\x00", 2}),
                        "overflows --open \\x1A\\{length:der}");
}

/* The outer tag is 26, which is also the number of bytes after it. */
TEST(a_tag_that_could_be_a_length_is_left_as_it_is) {
    struct format format = plain_format();
    struct bytes sample = bytes_in("\x1A\x19\x05\x05hello\x1A\x10\x05\x0Esome more text");
    assert_has(shapes_in(&format, "a.bin", sample), "--open \\x1A\\{length:der} ");
}

/* Each level takes two bytes, so the outermost length is 128 at the first n that is too deep. */
TEST(a_limit_just_where_a_length_widens_is_still_a_limit) {
    enum { CONTENTS_BYTES = 128 - 2 * SIMULATED_LIMIT, LEAF_BYTES = CONTENTS_BYTES - 2 };
    struct format format = plain_format();
    format.is_limited[RULE_RECORDS] = true;
    const char *sample =
        permanent_text("\x1A%c\x05%c%*s", CONTENTS_BYTES, LEAF_BYTES, LEAF_BYTES, "");
    assert_has(shapes_in(&format, "a.bin", bytes_in(sample)),
               "limited --open \\x1A\\{length:der} ");
}

/* Both encodings write the sample's lengths alike. The wrong one is rejected at a length of 128. */
TEST(a_wrong_encoding_is_not_taken_for_a_depth_limit) {
    struct format format = plain_format();
    format.encoding = LENGTH_VARINT;
    struct sample sample = sample_of_format(&format, "a.bin", bytes_in("\x1A\x03\x05\x01x"));
    struct gathered gathered = {.oracle = &format.oracle};
    try_changing_shapes(&gathered, (struct samples){&sample, 1}, EFFORT_USUAL);
    assert_true(gathered.recursions.count > 0);
    for (size_t i = 0; i < gathered.recursions.count; i++)
        assert_int_equal(gathered.recursions.items[i].depth, UNLIMITED);
    gathered_free(&gathered);
}

/* Returns how many runs the kinds make for this many samples, which differ only in their words. */
static unsigned long runs_for_samples(size_t count) {
    struct format format = plain_format();
    for (enum rule rule = 0; rule < RULES; rule++)
        format.is_limited[rule] = true;
    struct samples samples = {0};
    for (size_t i = 0; i < count; i++) {
        const char *text = permanent_text("a%zu = ${b}\nb = 1\ngroup:\n *%zu\n", i, i % 10);
        APPEND(samples, sample_of_format(&format, "sample.txt", bytes_in(text)));
    }
    struct gathered gathered = {.oracle = &format.oracle};
    try_changing_shapes(&gathered, samples, EFFORT_USUAL);
    gathered_free(&gathered);
    free(samples.items);
    return format.oracle.runs;
}

TEST(the_runs_follow_the_constructs_and_not_the_samples) {
    assert_int_equal(runs_for_samples(1000), runs_for_samples(100));
}

int main(void) {
    return RUN_TESTS(
        cmocka_unit_test(a_cycle_of_names_is_one_small_input),
        cmocka_unit_test(a_construct_past_the_allowance_counts_as_untried),
        cmocka_unit_test(a_sample_that_is_too_large_is_reported),
        cmocka_unit_test(a_use_of_a_name_is_put_into_its_definition),
        cmocka_unit_test(a_chain_of_names_keeps_both_ends_and_takes_either_order),
        cmocka_unit_test(a_definition_that_may_not_be_repeated_gets_numbered_names),
        cmocka_unit_test(a_number_that_may_be_a_capacity_rules_out_counted_items_and_chains),
        cmocka_unit_test(names_are_numbered_in_nests_and_in_attributes_too),
        cmocka_unit_test(indentation_takes_the_smallest_step_that_is_accepted),
        cmocka_unit_test(a_count_is_listed_only_if_the_stack_grows_with_it),
        cmocka_unit_test(a_record_is_nested_even_if_the_sample_has_none_inside_another),
        cmocka_unit_test(a_tag_that_could_be_a_length_is_left_as_it_is),
        cmocka_unit_test(a_limit_just_where_a_length_widens_is_still_a_limit),
        cmocka_unit_test(a_wrong_encoding_is_not_taken_for_a_depth_limit),
        cmocka_unit_test(the_runs_follow_the_constructs_and_not_the_samples));
}
