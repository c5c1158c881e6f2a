/* The search for shapes, on simulated parsers of random grammars. Each rule of a grammar either has
 * a depth limit or has none, and the search must tell which. */
#include "unit.h"

#include "base/memory.h"
#include "base/text.h"
#include "program/explore/find_shapes.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    GRAMMARS = 150,
    FEWEST_RULES = 2,
    MOST_RULES = 6,
    AMPLE_RUNS = 20000,

    /* The simulated stack. */
    START_BYTES = 4000,
    FRAME_BYTES = 64,
    STACK_FRAMES = 600,
    DEPTH_LIMIT = 50,
    /* A call site is numbered by its rule, and by the offset of its E in the rule's form. */
    SITES_PER_RULE = 100,
    /* The innermost frames may come from the middle of the input, so a cycle leaves them out. */
    INNERMOST_FRAMES = 3,
};

/* The forms that a rule can have. Each E is an expression, and a number is an expression too. A
 * form that starts with E is an infix rule, which follows an operand. */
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
    struct oracle oracle; /* first, so that a pointer to it is a pointer to the whole */
    struct rule rules[MOST_RULES];
    size_t rule_count;

    /* The state of one run. */
    const char *unread;
    size_t call_sites[STACK_FRAMES];
    size_t depth, greatest_depth, overflow_depth;
    size_t limited_depth; /* counts only the rules that have a limit */
    struct trial trial;
};

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " ");
}

static size_t token_length(const char *form) {
    return strcspn(form, " ");
}

static const char *next_token(const char *form) {
    return skip_spaces(form + token_length(form));
}

/* Reads the first token of `form` from the input, if it comes next there. */
static bool read_token(struct parser *parser, const char *form) {
    const char *input = skip_spaces(parser->unread);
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

static bool read_number(struct parser *parser) {
    const char *input = skip_spaces(parser->unread);
    size_t length = strspn(input, "0123456789");
    parser->unread = input + length;
    return length > 0;
}

/* The cycle is taken from the innermost third of the stack, well clear of the input's prefix. */
static void record_overflow(struct parser *parser) {
    parser->trial.ending = OVERFLOWED;
    for (size_t i = parser->depth * 2 / 3; i + INNERMOST_FRAMES < parser->depth; i++)
        sites_add(&parser->trial.cycle, parser->call_sites[i]);
}

static bool read_expression(struct parser *parser);

static bool call_read_expression(struct parser *parser, size_t call_site) {
    if (parser->depth == parser->overflow_depth) {
        record_overflow(parser);
        return false;
    }
    parser->call_sites[parser->depth] = call_site;
    parser->depth++;
    if (parser->depth > parser->greatest_depth)
        parser->greatest_depth = parser->depth;
    bool is_valid = read_expression(parser);
    parser->depth--;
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
    return read_number(parser);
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

/* ---- The parser as an oracle */

/* The caller frees the text. */
static char *text_of(const struct shape *shape, unsigned long n) {
    /* A longer input would end in the same way, and only slow the test. */
    if (n > 2 * STACK_FRAMES)
        n = 2 * STACK_FRAMES;
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    shape_write(shape, n, stream);
    fclose(stream);
    return text;
}

static struct trial parse(struct oracle *oracle, struct input given, struct trial_request request) {
    struct parser *parser = (struct parser *)oracle;
    char *input = text_of(given.shape, request.n);
    parser->unread = input;
    parser->depth = 0;
    parser->greatest_depth = 0;
    parser->limited_depth = 0;
    parser->overflow_depth = STACK_FRAMES;
    if (request.below_peak > 0)
        parser->overflow_depth = (request.below_peak - START_BYTES) / FRAME_BYTES - 1;

    parser->trial = (struct trial){.ending = REJECTED};
    if (read_expression(parser) && *skip_spaces(parser->unread) == '\0')
        parser->trial.ending = ACCEPTED;
    parser->trial.peak = START_BYTES + FRAME_BYTES * parser->greatest_depth;
    free(input);
    return parser->trial;
}

static bool parses(struct oracle *oracle, struct input input, unsigned long n) {
    return parse(oracle, input, (struct trial_request){.n = n}).ending == ACCEPTED;
}

/* The search must not rely on the order in which its tasks are done. */
static void perform_in_reverse(struct oracle *oracle, oracle_task *task, void *context,
                               size_t count) {
    (void)oracle;
    for (size_t left = count; left > 0; left--)
        task(context, left - 1);
}

static struct parser parser_with_no_rules(unsigned long most_runs) {
    return (struct parser){.oracle = {.accepts = parses,
                                      .measure = parse,
                                      .for_each = perform_in_reverse,
                                      .deepest_n = DEEP_N,
                                      .stack_bytes = START_BYTES + STACK_FRAMES * FRAME_BYTES,
                                      .most_runs = most_runs}};
}

static struct sample sample_of(struct parser *parser, const char *text) {
    struct sample sample = {.text = {(char *)text, strlen(text)}};
    struct literal_nest shape = nest_of_text(sample.text);
    struct input input = {shape_of_nest(&shape), &sample};
    sample.trial = parse(&parser->oracle, input, (struct trial_request){.n = 1});
    return sample;
}

/* The caller frees `items`. */
static struct recursions shapes_in(struct oracle *oracle, struct samples samples) {
    struct shape_search *search = search_samples(oracle, samples);
    struct recursions found = distinct_recursions(search);
    shape_search_free(search);
    return found;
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

/* Returns a use of a rule. Each E becomes a number or, while `nestings` last, sometimes a use of
 * another rule. */
static const char *random_use(const struct parser *parser, unsigned *seed, size_t rule,
                              int nestings) {
    enum { ONE_NESTING_IN = 3, NUMBERS = 100 };
    const char *form = parser->rules[rule].form;
    const char *text = "";
    for (size_t i = 0; form[i] != '\0'; i++) {
        if (form[i] != 'E') {
            text = permanent_text("%s%c", text, form[i]);
        } else if (nestings > 0 && i > 0 && random_below(seed, ONE_NESTING_IN) == 0) {
            size_t inner_rule = random_below(seed, parser->rule_count);
            text = permanent_text("%s%s", text, random_use(parser, seed, inner_rule, nestings - 1));
        } else {
            text = permanent_text("%s%zu", text, random_below(seed, NUMBERS));
        }
    }
    return text;
}

/* Searches one random sample of each rule. The caller frees `items`. */
static struct recursions search_random_samples(struct parser *parser, unsigned *seed) {
    enum { NESTINGS = 1 };
    struct sample samples[MOST_RULES];
    for (size_t rule = 0; rule < parser->rule_count; rule++) {
        samples[rule] = sample_of(parser, random_use(parser, seed, rule, NESTINGS));
        assert_int_equal(samples[rule].trial.ending, ACCEPTED);
    }
    return shapes_in(&parser->oracle, (struct samples){samples, parser->rule_count});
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
        assert_int_equal(parser.oracle.untried, 0);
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
        assert_in_range(parser.oracle.runs, 0, most_runs);
        assert_true(parser.oracle.untried > 0);
    }
}

/* The sample overflows for a reason of its own, and ends in the shortest repetition that counts. */
TEST(an_open_is_never_longer_than_the_repetition_that_it_comes_from) {
    struct parser parser = parser_with_no_rules(AMPLE_RUNS);
    parser.rules[0] = (struct rule){.form = "- E"};
    parser.rule_count = 1;
    struct sample sample = sample_of(&parser, "--------");
    sample.trial.ending = OVERFLOWED;
    sites_add(&sample.trial.cycle, strlen("- "));

    struct recursions found = shapes_in(&parser.oracle, (struct samples){&sample, 1});
    assert_int_equal(found.count, 1);
    assert_int_equal(found.items[0].candidate.nest.parts[OPEN].length, 1);
    free(found.items);
}

int main(void) {
    return RUN_TESTS(
        cmocka_unit_test(every_rule_with_no_limit_is_found_and_no_other_overflows),
        cmocka_unit_test(the_runs_are_bounded_and_what_they_leave_out_is_counted),
        cmocka_unit_test(an_open_is_never_longer_than_the_repetition_that_it_comes_from));
}
