/* Matches brackets and tags, and steps from one element to the next. */
#include "program/explore/elements.h"

/* A closing bracket may skip this many opening brackets that were never closed. */
enum { MOST_STRAY_BRACKETS = 3 };

/* Returns the class that closes this token, or 0 if it opens nothing. */
static uint32_t closing_class_of(const struct token *token) {
    if (token->class == '(')
        return ')';
    if (token->class == '[')
        return ']';
    if (token->class == '{')
        return '}';
    return token->family == OPENING_TAG ? token->class + 1 : 0;
}

/* Returns the open bracket that a token of this class closes, or NOWHERE. */
static size_t find_opener(const struct tokens *tokens, size_t innermost, uint32_t class) {
    size_t opener = innermost;
    for (int skipped = 0; skipped <= MOST_STRAY_BRACKETS && opener != NOWHERE; skipped++) {
        if (closing_class_of(&tokens->items[opener]) == class)
            return opener;
        opener = tokens->items[opener].parent;
    }
    return NOWHERE;
}

/* The `parent` links serve here as the stack of brackets that are still open. */
static void set_partners(struct tokens *tokens) {
    struct token *items = tokens->items;
    size_t innermost = NOWHERE;
    for (size_t i = 0; i < tokens->count; i++) {
        size_t opener = find_opener(tokens, innermost, items[i].class);
        if (opener != NOWHERE) {
            items[opener].partner = i;
            items[i].partner = opener;
            innermost = items[opener].parent;
        } else if (closing_class_of(&items[i]) != 0) {
            items[i].parent = innermost;
            innermost = i;
        }
    }
}

/* This takes a second pass, because only a bracket that has found its partner can be a parent. */
static void set_parents(struct tokens *tokens) {
    struct token *items = tokens->items;
    size_t innermost = NOWHERE;
    for (size_t i = 0; i < tokens->count; i++) {
        if (closes_brackets(tokens, i))
            innermost = items[items[i].partner].parent;
        items[i].parent = innermost;
        if (opens_brackets(tokens, i))
            innermost = i;
    }
}

void match_brackets(struct tokens *tokens) {
    set_partners(tokens);
    set_parents(tokens);
}

size_t element_after(const struct tokens *tokens, size_t position) {
    if (position >= tokens->count || closes_brackets(tokens, position))
        return NOWHERE;
    if (opens_brackets(tokens, position))
        return tokens->items[position].partner + 1;
    return position + 1;
}

size_t element_before(const struct tokens *tokens, size_t position) {
    if (position == 0 || position == NOWHERE)
        return NOWHERE;
    size_t last = position - 1;
    if (opens_brackets(tokens, last))
        return NOWHERE;
    if (closes_brackets(tokens, last))
        return tokens->items[last].partner;
    return last;
}

struct bytes text_between(const struct tokens *tokens, size_t first, size_t end) {
    size_t start = tokens->items[first].start;
    size_t length = tokens->items[end].start - start;
    return (struct bytes){tokens->text.data + start, length};
}

struct bytes text_of_token(const struct tokens *tokens, size_t position) {
    const struct token *token = &tokens->items[position];
    return (struct bytes){tokens->text.data + token->start, token->length};
}
