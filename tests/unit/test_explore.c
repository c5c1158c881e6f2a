/* The search for shapes, on simulated parsers of random grammars. Each rule of a grammar either has
 * a depth limit or has none, and the search must tell which. */
#include "unit.h"

#include "base/memory.h"
#include "base/text.h"
#include "simulated_parser.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { GRAMMARS = 150, FEWEST_RULES = 2 };

/* The forms that a rule of a random grammar can have. */
static const char *const forms[] = {
    "- E",           "~ E",         "not E",           "( E )",          "[ E ]",      "{ E , E }",
    "max ( E , E )", "begin E end", "if E then E fi",  "let a = E in E", "<b> E </b>", "E ^ E",
    "E and E",       "E ? E : E",   "fun ( a ) E end", "| E |",          "E -> E"};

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
