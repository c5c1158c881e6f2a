/* The search for shapes, on simulated parsers of random grammars. Each rule of a grammar either has
 * a depth limit or has none, and the search must tell which. */
#include "unit.h"

#include "base/memory.h"
#include "base/text.h"
#include "simulated_program.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    GRAMMARS = 150,
    FEWEST_RULES = 2,
    MOST_RULES = 6,

    STACK_FRAMES = 600,
    DEPTH_LIMIT = 50,
    /* A call site is numbered by its rule, and by the offset of its E in the rule's form. */
    SITES_PER_RULE = 100,
};

/* The forms that a rule can have. Each E is an expression, and so is a number, a name or a string.
 * A form that starts with E is an infix rule, which follows an operand. */
static const char *const forms[] = {
    "- E",           "~ E",         "not E",           "( E )",          "[ E ]",      "{ E , E }",
    "max ( E , E )", "begin E end", "if E then E fi",  "let a = E in E", "<b> E </b>", "E ^ E",
    "E and E",       "E ? E : E",   "fun ( a ) E end", "| E |",          "E -> E"};

/* ---- A recursive-descent parser, which counts its frames */

struct rule {
    const char *form;
    bool is_limited;
};

struct parser {
    struct simulated_program program; /* first, so that a pointer to it is a pointer to the whole */
    struct rule rules[MOST_RULES];
    size_t rule_count;
    bool needs_x_before_digits; /* `x123` is a name, but no other word that has digits is */

    /* The state of one run. */
    const char *unread;
    size_t limited_depth; /* counts only the rules that have a limit */
};

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " ");
}

/* A comment runs from `#` to the end of its line. */
static const char *skip_layout(const char *text) {
    text += strspn(text, " \n");
    while (*text == '#') {
        text += strcspn(text, "\n");
        text += strspn(text, " \n");
    }
    return text;
}

static size_t token_length(const char *form) {
    return strcspn(form, " ");
}

static const char *next_token(const char *form) {
    return skip_spaces(form + token_length(form));
}

/* Reads the first token of `form` from the input, if it comes next there. */
static bool read_token(struct parser *parser, const char *form) {
    const char *input = skip_layout(parser->unread);
    size_t length = token_length(form);
    if (strncmp(input, form, length) != 0)
        return false;
    bool is_part_of_a_word = isalpha(form[0]) && isalnum(input[length]);
    bool is_part_of_an_arrow = form[0] == '-' && length == 1 && input[1] == '>';
    if (is_part_of_a_word || is_part_of_an_arrow)
        return false;
    parser->unread = input + length;
    return true;
}

/* A name starts with one of the last letters of the alphabet, as no keyword does. */
static bool read_name_or_literal(struct parser *parser) {
    const char *input = skip_layout(parser->unread);
    size_t length = 0;
    if (*input == '"' && strchr(input + 1, '"'))
        length = (size_t)(strchr(input + 1, '"') + 1 - input);
    else if (*input >= 'x' && *input <= 'z')
        length = strspn(input, "abcdefghijklmnopqrstuvwxyz0123456789");
    else
        length = strspn(input, "0123456789");
    bool has_digits = strcspn(input, "0123456789") < length;
    if (parser->needs_x_before_digits && has_digits && (*input == 'y' || *input == 'z'))
        return false;
    parser->unread = input + length;
    return length > 0;
}

static bool read_expression(struct parser *parser);

static bool call_read_expression(struct parser *parser, size_t call_site) {
    if (!push_frame(&parser->program, call_site))
        return false;
    bool is_valid = read_expression(parser);
    pop_frame(&parser->program);
    return is_valid;
}

/* `rest` is the part of the rule's form that has not been read yet. */
static bool read_rest_of_rule(struct parser *parser, size_t rule_number, const char *rest) {
    const struct rule *rule = &parser->rules[rule_number];
    if (rule->is_limited)
        parser->limited_depth++;
    bool is_valid = parser->limited_depth <= DEPTH_LIMIT;
    while (is_valid && *rest != '\0') {
        size_t call_site = SITES_PER_RULE * rule_number + (size_t)(rest - rule->form);
        if (*rest == 'E')
            is_valid = call_read_expression(parser, call_site);
        else
            is_valid = read_token(parser, rest);
        rest = next_token(rest);
    }
    if (rule->is_limited)
        parser->limited_depth--;
    return is_valid;
}

static bool is_infix(const char *form) {
    return form[0] == 'E';
}

static bool read_operand(struct parser *parser) {
    for (size_t rule = 0; rule < parser->rule_count; rule++) {
        const char *form = parser->rules[rule].form;
        if (!is_infix(form) && read_token(parser, form))
            return read_rest_of_rule(parser, rule, next_token(form));
    }
    return read_name_or_literal(parser);
}

static bool read_expression(struct parser *parser) {
    if (!read_operand(parser))
        return false;
    for (size_t rule = 0; rule < parser->rule_count; rule++) {
        const char *form = parser->rules[rule].form;
        const char *infix = next_token(form);
        if (is_infix(form) && read_token(parser, infix))
            return read_rest_of_rule(parser, rule, next_token(infix));
    }
    return true;
}

/* An input is a list of expressions, with `;` between them. */
static bool read_input(struct simulated_program *program, struct bytes input) {
    struct parser *parser = (struct parser *)program;
    parser->unread = input.data;
    parser->limited_depth = 0;
    bool is_valid = read_expression(parser);
    while (is_valid && read_token(parser, ";"))
        is_valid = read_expression(parser);
    return is_valid && *skip_layout(parser->unread) == '\0';
}

static struct parser parser_with_no_rules(unsigned long most_runs) {
    struct parser parser = {.program = simulated_program(read_input, STACK_FRAMES)};
    parser.program.oracle.most_runs = most_runs;
    return parser;
}

/* ---- Random grammars and samples */

static size_t random_below(unsigned *seed, size_t count) {
    return (size_t)rand_r(seed) % count;
}

/* Each form is taken with the chance that makes every set of the wanted size equally likely. */
static struct parser random_parser(unsigned *seed, unsigned long most_runs) {
    struct parser parser = parser_with_no_rules(most_runs);
    size_t wanted = FEWEST_RULES + random_below(seed, MOST_RULES - FEWEST_RULES + 1);
    for (size_t forms_left = COUNT_OF(forms); parser.rule_count < wanted; forms_left--) {
        if (random_below(seed, forms_left) >= wanted - parser.rule_count)
            continue;
        parser.rules[parser.rule_count] =
            (struct rule){.form = forms[forms_left - 1], .is_limited = random_below(seed, 2) == 1};
        parser.rule_count++;
    }
    return parser;
}

static const char *random_operand(unsigned *seed) {
    enum { NUMBERS = 100000 };
    static const char *const starts[] = {"", "", "x", "\"a (b ", "\"if ] "};
    const char *start = starts[random_below(seed, COUNT_OF(starts))];
    return permanent_text("%s%zu%s", start, random_below(seed, NUMBERS), *start == '"' ? "\"" : "");
}

/* Returns a use of a rule. Each E becomes an operand or, while `nestings` last, sometimes a use of
 * another rule. */
static const char *random_use(const struct parser *parser, unsigned *seed, size_t rule,
                              int nestings) {
    enum { ONE_NESTING_IN = 3 };
    const char *form = parser->rules[rule].form;
    const char *text = "";
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): `rule` is below the rule count. */
    for (size_t i = 0; form[i] != '\0'; i++) {
        if (form[i] != 'E') {
            text = permanent_text("%s%c", text, form[i]);
        } else if (nestings > 0 && i > 0 && random_below(seed, ONE_NESTING_IN) == 0) {
            size_t inner_rule = random_below(seed, parser->rule_count);
            text = permanent_text("%s%s", text, random_use(parser, seed, inner_rule, nestings - 1));
        } else {
            text = permanent_text("%s%s", text, random_operand(seed));
        }
    }
    return text;
}

/* The caller frees `items`. */
static struct recursions search_texts(struct parser *parser, struct names texts) {
    struct samples samples = {0};
    for (size_t i = 0; i < texts.count; i++) {
        APPEND(samples, sample_of(&parser->program, texts.items[i]));
        assert_int_equal(samples.items[i].trial.ending, ACCEPTED);
    }
    struct recursions found = shapes_in(&parser->program, samples);
    free(samples.items);
    return found;
}

/* Searches one random use of each rule. They are separate samples, or else the lines of one sample
 * that has comments too. The caller frees `items`. */
static struct recursions search_random_samples(struct parser *parser, unsigned *seed) {
    enum { NESTINGS = 1 };
    const char *uses[MOST_RULES];
    for (size_t rule = 0; rule < parser->rule_count; rule++)
        uses[rule] = random_use(parser, seed, rule, NESTINGS);
    struct names texts = {uses, parser->rule_count};
    if (random_below(seed, 2) == 0) {
        uses[0] = names_joined(texts, "; # it's not (yet - the end\n");
        texts.count = 1;
    }
    return search_texts(parser, texts);
}

/* ---- Tests */

static bool is_found_unlimited(struct recursions found, size_t rule) {
    for (size_t i = 0; i < found.count; i++) {
        const struct recursion *recursion = &found.items[i];
        if (recursion->depth != UNLIMITED)
            continue;
        for (size_t site = 0; site < recursion->cycle.count; site++)
            if (recursion->cycle.items[site] / SITES_PER_RULE == rule)
                return true;
    }
    return false;
}

TEST(every_rule_with_no_limit_is_found_and_no_other_overflows) {
    for (unsigned grammar = 0; grammar < GRAMMARS; grammar++) {
        unsigned seed = grammar;
        struct parser parser = random_parser(&seed, AMPLE_RUNS);
        struct recursions found = search_random_samples(&parser, &seed);
        assert_int_equal(parser.program.oracle.untried, 0);
        for (size_t rule = 0; rule < parser.rule_count; rule++) {
            bool is_unlimited = !parser.rules[rule].is_limited;
            if (is_found_unlimited(found, rule) != is_unlimited)
                fail_msg("grammar %u: %s was misjudged", grammar, parser.rules[rule].form);
        }
        free(found.items);
    }
}

TEST(the_runs_are_bounded_and_what_they_leave_out_is_counted) {
    for (unsigned long most_runs = 1; most_runs < 60; most_runs += 7) {
        unsigned seed = 1;
        struct parser parser = random_parser(&seed, most_runs);
        free(search_random_samples(&parser, &seed).items);
        assert_in_range(parser.program.oracle.runs, 0, most_runs);
        assert_true(parser.program.oracle.untried > 0);
    }
}

/* Every sample has names of its own, and any of those could be a keyword. */
static unsigned long runs_for_a_thousand_samples(const char *second_form) {
    enum { SAMPLES = 1000, NESTINGS = 3 };
    struct parser parser = parser_with_no_rules(AMPLE_RUNS);
    parser.needs_x_before_digits = true;
    parser.rules[0] = (struct rule){.form = "{ E , E }"};
    parser.rules[1] = (struct rule){.form = second_form};
    parser.rule_count = 2;
    unsigned seed = 1;
    struct names texts = {0};
    for (size_t i = 0; i < SAMPLES; i++)
        APPEND(texts, random_use(&parser, &seed, i % parser.rule_count, NESTINGS));

    struct recursions found = search_texts(&parser, texts);
    assert_true(is_found_unlimited(found, 0) && is_found_unlimited(found, 1));
    assert_int_equal(parser.program.oracle.untried, 0);
    free(found.items);
    names_free(&texts);
    return parser.program.runs_made;
}

TEST(a_thousand_samples_of_two_constructs_take_few_runs) {
    enum { MOST_RUNS = 3000 };
    assert_in_range(runs_for_a_thousand_samples("begin E end"), 1, MOST_RUNS);
}

TEST(a_thousand_samples_with_three_keywords_take_few_runs) {
    enum { MOST_RUNS = 3000 };
    assert_in_range(runs_for_a_thousand_samples("if E then E fi"), 1, MOST_RUNS);
}

/* The search takes more to be alike once it has many samples. Only one of them has the last rule.
 */
TEST(a_rule_in_one_of_many_samples_is_found) {
    enum { LARGE_GRAMMARS = 20, SAMPLES = 200, NESTINGS = 2 };
    for (unsigned grammar = 0; grammar < LARGE_GRAMMARS; grammar++) {
        unsigned seed = grammar;
        struct parser parser = random_parser(&seed, AMPLE_RUNS);
        struct parser common = parser;
        common.rule_count = MAX(parser.rule_count, FEWEST_RULES) - 1;
        struct names texts = {0};
        for (size_t i = 0; i < SAMPLES; i++)
            APPEND(texts, random_use(&common, &seed, i % common.rule_count, NESTINGS));
        APPEND(texts, random_use(&parser, &seed, common.rule_count, NESTINGS));

        struct recursions found = search_texts(&parser, texts);
        for (size_t rule = 0; rule < parser.rule_count; rule++)
            if (!parser.rules[rule].is_limited && !is_found_unlimited(found, rule))
                fail_msg("grammar %u: %s was missed", grammar, parser.rules[rule].form);
        free(found.items);
        names_free(&texts);
    }
}

/* The parser rejects `zqx1`, so at first sight each of these names is a keyword. */
TEST(names_that_need_their_first_letter_are_not_keywords) {
    enum { SAMPLES = 300, MOST_RUNS = 1000 };
    struct parser parser = parser_with_no_rules(AMPLE_RUNS);
    parser.needs_x_before_digits = true;
    parser.rules[0] = (struct rule){.form = "{ E , E }"};
    parser.rule_count = 1;
    struct names texts = {0};
    for (size_t i = 0; i < SAMPLES; i++)
        APPEND(texts, permanent_text("{ x%zua , x%zub }", i, i));

    struct recursions found = search_texts(&parser, texts);
    assert_true(is_found_unlimited(found, 0));
    assert_in_range(parser.program.runs_made, 1, MOST_RUNS);
    free(found.items);
    names_free(&texts);
}

/* The sample overflows for a reason of its own, and ends in the shortest repetition that counts. */
TEST(an_open_is_never_longer_than_the_repetition_that_it_comes_from) {
    struct parser parser = parser_with_no_rules(AMPLE_RUNS);
    parser.rules[0] = (struct rule){.form = "- E"};
    parser.rule_count = 1;
    struct sample sample = sample_of(&parser.program, "--------");
    sample.trial.ending = OVERFLOWED;
    sites_add(&sample.trial.cycle, strlen("- "));

    struct recursions found = shapes_in(&parser.program, (struct samples){&sample, 1});
    assert_int_equal(found.count, 1);
    assert_int_equal(found.items[0].candidate.nest.parts[OPEN].length, 1);
    free(found.items);
}

int main(void) {
    return RUN_TESTS(
        cmocka_unit_test(every_rule_with_no_limit_is_found_and_no_other_overflows),
        cmocka_unit_test(the_runs_are_bounded_and_what_they_leave_out_is_counted),
        cmocka_unit_test(a_thousand_samples_of_two_constructs_take_few_runs),
        cmocka_unit_test(a_thousand_samples_with_three_keywords_take_few_runs),
        cmocka_unit_test(a_rule_in_one_of_many_samples_is_found),
        cmocka_unit_test(names_that_need_their_first_letter_are_not_keywords),
        cmocka_unit_test(an_open_is_never_longer_than_the_repetition_that_it_comes_from));
}
