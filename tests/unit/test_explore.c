/* The search for shapes, on simulated parsers of random grammars. */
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
    MOST_RULES = 6,
    FRAME_BYTES = 64,
    DEEPEST = 600,
    LIMIT = 50,
    START_BYTES = 4000
};

/* Each E is an expression. A rule that starts with one follows an operand. */
static const char *const forms[] = {
    "- E",           "~ E",         "not E",           "( E )",          "[ E ]",      "{ E , E }",
    "max ( E , E )", "begin E end", "if E then E fi",  "let a = E in E", "<b> E </b>", "E ^ E",
    "E and E",       "E ? E : E",   "fun ( a ) E end", "| E |",          "E -> E"};

struct parser {
    struct oracle oracle;
    struct rule {
        const char *form;
        bool is_limited;
    } rules[MOST_RULES];
    size_t rule_count;

    const char *at;
    size_t stack[DEEPEST], depth, most_depth, room, limited_depth;
    struct trial trial;
};

static bool eat(struct parser *parser, const char *token, size_t length) {
    const char *at = parser->at + strspn(parser->at, " ");
    if (strncmp(at, token, length) != 0 || (isalpha(*token) && isalnum(at[length])) ||
        (*token == '-' && length == 1 && at[1] == '>'))
        return false;
    parser->at = at + length;
    return true;
}

static bool expression(struct parser *parser);

static bool overflow(struct parser *parser) {
    struct sites *cycle = &parser->trial.cycle;
    parser->trial.ending = OVERFLOWED;
    for (size_t i = parser->depth * 2 / 3; i + 3 < parser->depth; i++)
        if (!sites_contain(cycle, parser->stack[i]))
            cycle->items[cycle->count++] = parser->stack[i];
    return false;
}

/* The rest of a rule, whose first token has been read. A site is a rule and one of its E. */
static bool rest_of(struct parser *parser, size_t rule, const char *form) {
    bool is_limited = parser->rules[rule].is_limited, is_valid = true;
    if ((parser->limited_depth += is_limited) > LIMIT)
        return false;
    for (size_t length; is_valid && *(form += strspn(form, " ")); form += length) {
        length = strcspn(form, " ");
        if (*form != 'E') {
            is_valid = eat(parser, form, length);
            continue;
        }
        if (parser->depth == parser->room)
            return overflow(parser);
        parser->stack[parser->depth++] = 100 * rule + (size_t)(form - parser->rules[rule].form);
        parser->most_depth =
            parser->depth > parser->most_depth ? parser->depth : parser->most_depth;
        is_valid = expression(parser);
        parser->depth--;
    }
    parser->limited_depth -= is_limited;
    return is_valid;
}

/* -1 if no rule of that kind starts here. */
static int any_rule(struct parser *parser, bool follows_operand) {
    for (size_t rule = 0; rule < parser->rule_count; rule++) {
        const char *form = parser->rules[rule].form;
        if ((*form == 'E') != follows_operand)
            continue;
        form += follows_operand ? 2 : 0;
        if (eat(parser, form, strcspn(form, " ")))
            return rest_of(parser, rule, form + strcspn(form, " "));
    }
    return -1;
}

static bool operand(struct parser *parser) {
    int by_rule = any_rule(parser, false);
    if (by_rule >= 0)
        return by_rule;
    parser->at += strspn(parser->at, " ");
    size_t length = strspn(parser->at, "0123456789");
    parser->at += length;
    return length;
}

static bool expression(struct parser *parser) {
    return operand(parser) && any_rule(parser, true);
}

static struct trial parse(struct oracle *oracle, const struct literal_nest *shape, unsigned long n,
                          size_t below_peak) {
    struct parser *parser = (struct parser *)oracle;
    char *text;
    FILE *stream = open_memstream(&text, &(size_t){0});
    n = n < 2 * DEEPEST ? n : 2 * DEEPEST;
    for (size_t part = 0; part < SHAPE_PARTS; part++)
        for (unsigned long i = 0;
             shape->parts[part].length && i < (part == OPEN || part == CLOSE ? n : 1); i++)
            fwrite(shape->parts[part].data, 1, shape->parts[part].length, stream);
    fclose(stream);
    parser->at = text;
    parser->depth = parser->most_depth = parser->limited_depth = 0;
    parser->room = below_peak ? (below_peak - START_BYTES) / FRAME_BYTES - 1 : DEEPEST;
    parser->trial = (struct trial){.ending = REJECTED};
    if (expression(parser) && !parser->at[strspn(parser->at, " ")])
        parser->trial.ending = ACCEPTED;
    parser->trial.peak = START_BYTES + FRAME_BYTES * parser->most_depth;
    free(text);
    return parser->trial;
}

static bool parses(struct oracle *oracle, const struct literal_nest *shape, unsigned long n) {
    return parse(oracle, shape, n, 0).ending == ACCEPTED;
}

static void in_reverse(struct oracle *oracle, void (*task)(void *, size_t), void *context,
                       size_t count) {
    (void)oracle;
    while (count--)
        task(context, count);
}

static size_t below(unsigned *seed, size_t count) {
    return (size_t)rand_r(seed) % count;
}

static struct parser random_parser(unsigned *seed, unsigned long most_runs) {
    struct parser parser = {.oracle = {parses, parse, in_reverse, DEEP_N, .most_runs = most_runs}};
    for (size_t wanted = 2 + below(seed, MOST_RULES - 1), left = COUNT_OF(forms);
         parser.rule_count < wanted; left--)
        if (below(seed, left) < wanted - parser.rule_count)
            parser.rules[parser.rule_count++] = (struct rule){forms[left - 1], below(seed, 2)};
    return parser;
}

/* A use of the rule, in some of whose E there is another rule. */
static const char *random_use(const struct parser *parser, unsigned *seed, size_t rule,
                              bool may_nest) {
    const char *text = "", *form = parser->rules[rule].form;
    for (const char *c = form; *c; c++)
        if (*c != 'E')
            text = permanent_text("%s%c", text, *c);
        else if (may_nest && c > form && !below(seed, 3))
            text = permanent_text("%s%s", text,
                                  random_use(parser, seed, below(seed, parser->rule_count), false));
        else
            text = permanent_text("%s%zu", text, below(seed, 100));
    return text;
}

static struct recursions explored(struct parser *parser, unsigned *seed) {
    struct sample samples[MOST_RULES];
    for (size_t rule = 0; rule < parser->rule_count; rule++) {
        const char *text = random_use(parser, seed, rule, true);
        samples[rule] = (struct sample){.text = {(char *)text, strlen(text)}};
        samples[rule].trial = parse(
            &parser->oracle, &(struct literal_nest){.parts[MIDDLE] = samples[rule].text}, 1, 0);
        assert_int_equal(samples[rule].trial.ending, ACCEPTED);
    }
    return explore(&parser->oracle, (struct samples){samples, parser->rule_count});
}

static bool has_rule(struct recursions found, enum depth depth, size_t rule) {
    for (const struct recursion *each = found.items; each < found.items + found.count; each++)
        for (size_t i = 0; i < each->cycle.count; i++)
            if (each->depth == depth && each->cycle.items[i] / 100 == rule)
                return true;
    return false;
}

TEST(every_rule_with_no_limit_is_found_and_no_other_overflows) {
    for (unsigned grammar = 0; grammar < GRAMMARS; grammar++) {
        unsigned seed = grammar;
        struct parser parser = random_parser(&seed, 20000);
        struct recursions found = explored(&parser, &seed);
        assert_int_equal(parser.oracle.untried, 0);
        for (size_t rule = 0; rule < parser.rule_count; rule++)
            if (has_rule(found, UNLIMITED, rule) == parser.rules[rule].is_limited)
                assert_string_equal(
                    permanent_text("grammar %u: %s", grammar, parser.rules[rule].form),
                    "judged rightly");
        free(found.items);
    }
}

TEST(the_runs_are_bounded_and_what_they_leave_out_is_counted) {
    for (unsigned long most_runs = 1; most_runs < 60; most_runs += 7) {
        unsigned seed = 1;
        struct parser parser = random_parser(&seed, most_runs);
        free(explored(&parser, &seed).items);
        assert_in_range(parser.oracle.runs, 0, most_runs);
        assert_true(parser.oracle.untried);
    }
}

int main(void) {
    return RUN_TESTS(cmocka_unit_test(every_rule_with_no_limit_is_found_and_no_other_overflows),
                     cmocka_unit_test(the_runs_are_bounded_and_what_they_leave_out_is_counted));
}
