/* Recursive descent:   sum = term {"+" term}   term = digit | "!" term | "(" sum ")" */
#include "parser.h"

static long sum(const char **text);
static long term(const char **text);

static long negation(const char **text) {
    ++*text;
    long value = term(text);
    return value == BAD_SYNTAX ? BAD_SYNTAX : !value;
}

static long term(const char **text) {
    char first = peek(text);
    if (first >= '0' && first <= '9')
        return *(*text)++ - '0';
    if (first == '!')
        return negation(text);
    if (first != '(')
        return BAD_SYNTAX;
    ++*text;
    long value = sum(text);
    if (value == BAD_SYNTAX || peek(text) != ')')
        return BAD_SYNTAX;
    ++*text;
    return value;
}

static long sum(const char **text) {
    long total = term(text);
    while (total != BAD_SYNTAX && peek(text) == '+') {
        ++*text;
        long next = term(text);
        total = next == BAD_SYNTAX ? BAD_SYNTAX : total + next;
    }
    return total;
}

long parse_recursively(const char *text) {
    long value = sum(&text);
    return peek(&text) == '\0' ? value : BAD_SYNTAX;
}
