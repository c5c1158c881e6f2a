/* A recursive-descent parser that counts its frames. A test gives it the rules of a grammar. */
#ifndef RECBENCH_SIMULATED_PARSER_H
#define RECBENCH_SIMULATED_PARSER_H

#include "simulated_program.h"

enum {
    MOST_RULES = 6,
    /* A call site is numbered by its rule, and by the offset of its E in the rule's form. */
    SITES_PER_RULE = 100,
};

/* A form is a list of tokens, such as "if E then E fi". Each E is an expression, and so is a
 * number, a name or a string. A form that starts with E is an infix rule, which follows an
 * operand. */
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

struct parser parser_with_no_rules(unsigned long most_runs);

#endif
