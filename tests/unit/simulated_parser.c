#include "simulated_parser.h"

#include <ctype.h>
#include <string.h>

enum { STACK_FRAMES = 600, DEPTH_LIMIT = 50 };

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

struct parser parser_with_no_rules(unsigned long most_runs) {
    struct parser parser = {.program = simulated_program(read_input, STACK_FRAMES)};
    parser.program.oracle.most_runs = most_runs;
    return parser;
}
