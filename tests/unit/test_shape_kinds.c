/* The kinds of shape that plain repetition cannot make, on the parsers of simulated formats. To try
 * more random formats than usual, give their number as the program's argument. */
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

static unsigned random_formats = 40;

static struct format plain_format(void) {
    struct format format = {.reference_form = "A = ${B}\n",
                            .value_form = "A = 1\n",
                            .block_head = "group:\n",
                            .indent_byte = ' ',
                            .encoding = LENGTH_DER,
                            .tag_width = 1};
    open_format(&format);
    return format;
}

static struct bytes bytes_in(const char *text) {
    return (struct bytes){(char *)text, strlen(text)};
}

/* ---- Each kind on its own */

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

/* ---- Random formats, through the whole search */

static size_t random_below(unsigned *seed, size_t count) {
    return (size_t)rand_r(seed) % count;
}

static bool random_choice(unsigned *seed) {
    return random_below(seed, 2) == 1;
}

#define RANDOM_ITEM(seed, array) (array)[random_below(seed, COUNT_OF(array))]

static void choose_names(struct format *format, unsigned *seed) {
    static const char *const forms[][2] = {
        {"A = ${B}\n", "A = 1\n"},
        {"A: B\n", "A:\n"},
        {"A=B;", "A=0;"},
        {"typedef B A;\n", "typedef 0 A;\n"},
        {"<!e A \"x &B;\">", "<!e A \"x\">"},
        {"<t name=\"A\"><use ref=\"B\"/></t>\n", "<t name=\"A\"/>\n"},
        {"\"A\": {\"ref\": \"B\"},", "\"A\": 1,"},
        {"def A():\n    return B()\n", "def A(): 1\n"},
        {"fn A() {\n  B();\n}\n", "fn A() {}\n"},
        {"(alias A B)\n", "(value A 1)\n"},
    };
    size_t form = random_below(seed, COUNT_OF(forms));
    format->reference_form = forms[form][0];
    format->value_form = forms[form][1];
    format->cycle_check = random_below(seed, CYCLE_CHECKS);
    format->needs_earlier_definition = random_choice(seed);
}

static struct format random_format(unsigned *seed) {
    static const char *const heads[] = {"group:\n", "- item\n", "if A then\n", "section A\n"};
    static const size_t steps[] = {0, 0, 2, 4};
    struct format format = plain_format();
    for (enum rule rule = 0; rule < RULES; rule++)
        format.is_limited[rule] = random_choice(seed);
    choose_names(&format, seed);
    format.block_head = RANDOM_ITEM(seed, heads);
    format.indent_byte = random_choice(seed) ? ' ' : '\t';
    format.indent_step = RANDOM_ITEM(seed, steps);

    format.encoding = random_below(seed, LENGTH_ENCODINGS);
    format.tag_width = 1 + random_below(seed, 2);
    /* A length of a fixed width may count its own field, or its whole header. */
    bool has_fixed_width = format.encoding > LENGTH_DECIMAL;
    if (has_fixed_width && random_choice(seed))
        format.adjustment = (long)length_encode(format.encoding, 0).width;
    if (format.adjustment > 0 && random_choice(seed))
        format.adjustment += (long)format.tag_width;
    return format;
}

static const char *filled_in(const char *form, const char *name, const char *target) {
    char *named = with_replaced(form, "A", name);
    char *whole = with_replaced(named, "B", target);
    free(named);
    return moved_to_permanent(whole, strlen(whole) + 1);
}

static const char *random_definitions(const struct format *format, unsigned *seed) {
    static const char *const names[][2] = {{"a", "b"}, {"top", "v1"}, {"app.out", "main.o"}};
    size_t pair = random_below(seed, COUNT_OF(names));
    const char *reference = filled_in(format->reference_form, names[pair][0], names[pair][1]);
    const char *value = filled_in(format->value_form, names[pair][1], "");
    if (format->needs_earlier_definition || random_choice(seed))
        return permanent_text("%s%s\n!%s\n", value, reference, names[pair][0]);
    return permanent_text("%s%s\n!%s\n", reference, value, names[pair][0]);
}

/* The text has one statement of each rule, and starts with any of them. */
static struct bytes random_text(const struct format *format, unsigned *seed) {
    char indentation[] = "    ";
    memset(indentation, format->indent_byte, strlen(indentation));
    int step = (int)(format->indent_step ?: 1 + random_below(seed, strlen(indentation)));
    const char *statements[] = {
        random_definitions(format, seed),
        permanent_text("%s%.*spass\n", filled_in(format->block_head, "x", ""), step, indentation),
        permanent_text("*%zu\n", 1 + random_below(seed, 5)),
        "@[[]]\n@{{}}\n",
    };
    size_t first = random_below(seed, COUNT_OF(statements));
    const char *text = "";
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        text = permanent_text("%s%s", text, statements[(first + i) % COUNT_OF(statements)]);
    return bytes_in(text);
}

static void write_record(const struct format *format, char tag, struct bytes contents,
                         FILE *stream) {
    if (format->tag_width > 1)
        fputc('T', stream);
    fputc(tag, stream);
    unsigned long value = contents.length + (unsigned long)format->adjustment;
    struct length_field field = length_encode(format->encoding, value);
    fwrite(field.bytes, 1, field.width, stream);
    fwrite(contents.data, 1, contents.length, stream);
}

/* Returns containers that are nested this deep, with a leaf inside and perhaps leaves beside. */
static struct bytes random_records(const struct format *format, unsigned *seed, size_t depth) {
    static const char *const leaves[] = {"hello", "some more text", "\xC8\x01\x07\x02"};
    struct bytes records;
    FILE *stream = open_memstream(&records.data, &records.length);
    if (depth == 0 || random_choice(seed))
        write_record(format, LEAF_TAG, bytes_in(RANDOM_ITEM(seed, leaves)), stream);
    if (depth > 0)
        write_record(format, CONTAINER_TAG, random_records(format, seed, depth - 1), stream);
    if (random_choice(seed))
        write_record(format, LEAF_TAG, bytes_in(RANDOM_ITEM(seed, leaves)), stream);
    fclose(stream);
    records.data = moved_to_permanent(records.data, records.length);
    return records;
}

enum shape_sort { NEEDS_N, IS_ONE_INPUT };

static bool has_shape(struct recursions found, enum rule rule, enum depth depth,
                      enum shape_sort sort) {
    for (size_t i = 0; i < found.count; i++) {
        const struct recursion *recursion = &found.items[i];
        bool needs_n = shape_depends_on_n(recursion->candidate.input.shape);
        if (recursion->depth == depth && needs_n == (sort == NEEDS_N) &&
            sites_contain(&recursion->cycle, rule))
            return true;
    }
    return false;
}

/* Returns what the search got wrong, or NULL. */
static const char *mistake_in(const struct format *format, struct recursions found) {
    for (enum rule rule = 0; rule < RULES; rule++) {
        bool is_limited = format->is_limited[rule];
        if (has_shape(found, rule, UNLIMITED, NEEDS_N) == is_limited)
            return permanent_text("rule %d was misjudged", rule);
        if (is_limited && !has_shape(found, rule, LIMITED, NEEDS_N))
            return permanent_text("the limit of rule %d was not found", rule);
    }
    bool allows_cycles = !format->is_limited[RULE_NAMES] && !format->needs_earlier_definition &&
                         format->cycle_check != NOTICES_ALL_CYCLES;
    if (has_shape(found, RULE_NAMES, UNLIMITED, IS_ONE_INPUT) != allows_cycles)
        return "its cycles of names were misjudged";
    return NULL;
}

TEST(every_rule_with_no_limit_is_found_and_no_other_overflows) {
    unsigned mistakes = 0;
    for (unsigned number = 0; number < random_formats; number++) {
        unsigned seed = number;
        struct format format = random_format(&seed);
        struct bytes text = random_text(&format, &seed);
        struct bytes records = random_records(&format, &seed, 1 + random_below(&seed, 3));
        struct sample samples[] = {sample_of_format(&format, "sample.txt", text),
                                   sample_of_format(&format, "sample.bin", records)};
        assert_int_equal(samples[0].trial.ending, ACCEPTED);
        assert_int_equal(samples[1].trial.ending, ACCEPTED);

        struct shape_search *search =
            search_samples(&format.oracle, (struct samples){samples, COUNT_OF(samples)});
        struct recursions found = distinct_recursions(search);
        assert_int_equal(format.oracle.untried, 0);
        const char *mistake = mistake_in(&format, found);
        if (mistake) {
            print_error("format %u: %s, from %s and %s\n", number, mistake, shape_spell_bytes(text),
                        shape_spell_bytes(records));
            mistakes++;
        }
        free(found.items);
        shape_search_free(search);
    }
    assert_int_equal(mistakes, 0);
}

int main(int argc, char **argv) {
    if (argc > 1)
        random_formats = (unsigned)strtoul(argv[1], NULL, 10);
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
        cmocka_unit_test(the_runs_follow_the_constructs_and_not_the_samples),
        cmocka_unit_test(every_rule_with_no_limit_is_found_and_no_other_overflows));
}
