/* The whole search for shapes, on the parsers of random simulated formats. To try more formats than
 * usual, give their number as the program's argument. */
#include "unit.h"

#include "base/memory.h"
#include "base/shell.h"
#include "program/explore/changing/drafts.h"
#include "program/explore/find_shapes.h"
#include "simulated_format.h"

#include <stdlib.h>
#include <string.h>

static unsigned random_formats = 40;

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
    return RUN_TESTS(cmocka_unit_test(every_rule_with_no_limit_is_found_and_no_other_overflows));
}
