/* The tokens of a sample, and the elements that its brackets make of them.
 *
 * The sample `f(a, 12);` has seven tokens:
 *
 *     position   0        1    2        3    4        5    6
 *     text       f        (    a        ,    12       )    ;
 *     class      WORD     '('  WORD     ','  NUMBER   ')'  ';'
 *     family     OPERAND  '('  OPERAND  ','  OPERAND  ')'  ';'
 *
 * Tokens 1 and 5 are partners, and token 1 is the parent of tokens 2 to 4.
 *
 * An element is a single token, or a pair of brackets with all that is inside. The sample has three
 * elements at its top level: `f`, `(a, 12)` and `;`. A pair of tags, such as <b> and </b>, counts
 * as a pair of brackets. Throughout this folder, a range of tokens includes `first` but not `end`.
 */
#ifndef RECBENCH_PROGRAM_EXPLORE_ELEMENTS_H
#define RECBENCH_PROGRAM_EXPLORE_ELEMENTS_H

#include "program/explore/lexicon.h"

/* Tokens of one class are assumed to do the same, and tokens of one family to be valid in the same
 * places. A sign's class and family are the value of its byte. Each keyword, each tag and each
 * other sort of free text has a class of its own, from FIRST_HASHED_CLASS up. */
enum {
    /* Classes. */
    WORD = 256,
    NUMBER,
    STRING,       /* in double quotes */
    FIXED_STRING, /* one that the program does not allow to be changed */
    /* Families. A keyword is the only member of its own. */
    OPERAND,
    COMMENT,
    OPENING_TAG,
    CLOSING_TAG,

    FIRST_HASHED_CLASS = 512,
};

/* The position of a token that does not exist. It is greater than every real position. */
#define NOWHERE SIZE_MAX

struct token {
    size_t start, length; /* in bytes; the length leaves out the spaces that follow */
    uint32_t class, family;
    size_t partner; /* the position of the matching bracket, or NOWHERE */
    size_t parent;  /* the position of the innermost bracket that encloses it, or NOWHERE */
    const struct marker *marker; /* set only for a string or a comment */
};

struct tokens {
    struct bytes text;   /* borrowed */
    struct token *items; /* items[count] exists too: it is empty, and marks the end */
    size_t count;
};

/* Sets `partner` and `parent`, which must be NOWHERE in every token. A bracket with no partner, as
 * in a shell's `case`, is left as punctuation. A closing tag's class must be its opening tag's
 * class plus 1. */
void match_brackets(struct tokens *tokens);

/* A name or a literal is content. Every other token is syntax: punctuation, a keyword or a tag. */
static inline bool is_name_or_literal(const struct token *token) {
    return token->family == OPERAND;
}

/* A tag counts as a keyword. */
static inline bool is_keyword(const struct token *token) {
    return token->family >= OPENING_TAG;
}

/* Many languages allow these between any two tokens. */
static inline bool is_layout(const struct token *token) {
    return token->family == '\n' || token->family == COMMENT;
}

static inline bool opens_brackets(const struct tokens *tokens, size_t position) {
    size_t partner = tokens->items[position].partner;
    return partner != NOWHERE && partner > position;
}

static inline bool closes_brackets(const struct tokens *tokens, size_t position) {
    return tokens->items[position].partner < position;
}

/* Returns the position just past the element that starts at `position`. The result is NOWHERE if
 * that position is a closing bracket, the end of the text, or itself NOWHERE. */
size_t element_after(const struct tokens *tokens, size_t position);

/* Returns the start of the element that ends just before `position`. The result is NOWHERE if that
 * position follows an opening bracket, is the start of the text, or is itself NOWHERE. */
size_t element_before(const struct tokens *tokens, size_t position);

/* These point into `tokens->text`. A range has the spaces that follow it, and a token does not. */
struct bytes text_between(const struct tokens *tokens, size_t first, size_t end);
struct bytes text_of_token(const struct tokens *tokens, size_t position);

#endif
