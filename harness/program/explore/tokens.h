/* Cuts a sample into words and punctuation, and matches its brackets, with no grammar.
 *
 * The sample `f(a, 12);` has seven tokens:
 *
 *     position   0     1    2     3    4       5    6
 *     text       f     (    a     ,    12      )    ;
 *     class      WORD  '('  WORD  ','  NUMBER  ')'  ';'
 *
 * Tokens 1 and 5 are partners, and token 1 is the parent of tokens 2 to 4.
 *
 * An element is a single token, or a pair of brackets with all that is inside. The sample has three
 * elements at its top level: `f`, `(a, 12)` and `;`. A pair of tags, such as <b> and </b>, counts
 * as a pair of brackets. Throughout this folder, a range of tokens includes `first` but not `end`.
 */
#ifndef RECBENCH_PROGRAM_EXPLORE_TOKENS_H
#define RECBENCH_PROGRAM_EXPLORE_TOKENS_H

#include "base/shape.h"

#include <stdint.h>

/* Tokens of one class are assumed to be able to stand for each other. A class below WORD is the
 * value of a single byte. Each keyword and each tag has a class of its own, above STRING. */
enum { WORD = 256, NUMBER, STRING };

/* The position of a token that does not exist. It is greater than every real position. */
#define NOWHERE SIZE_MAX

struct token {
    size_t start, length; /* in bytes; the length leaves out the spaces that follow */
    uint32_t class;
    size_t partner; /* the position of the matching bracket, or NOWHERE */
    size_t parent;  /* the position of the innermost bracket that encloses it, or NOWHERE */
};

struct tokens {
    struct bytes text;   /* borrowed */
    struct token *items; /* items[count] exists too: it is empty, and marks the end of the text */
    size_t count;
};

#define NO_KEYWORDS ((struct names){0})

/* Cuts a text into tokens, or a binary one into bytes. The caller frees `items`. */
struct tokens tokens_of(struct bytes text, struct names keywords);

/* Makes a token of every byte, and matches no brackets. The caller frees `items`. */
struct tokens bytes_of(struct bytes text);

bool is_binary(struct bytes text);
bool is_word_byte(char byte);

/* A name or a literal is content. Every other token is syntax: punctuation, a keyword or a tag. */
static inline bool is_name_or_literal(const struct token *token) {
    return token->class >= WORD && token->class <= STRING;
}

/* A tag counts as a keyword. */
static inline bool is_keyword(const struct token *token) {
    return token->class > STRING;
}

static inline bool opens_brackets(const struct tokens *tokens, size_t position) {
    size_t partner = tokens->items[position].partner;
    return partner != NOWHERE && partner > position;
}

/* Returns the position just past the element that starts at `position`. The result is NOWHERE if
 * that position is a closing bracket, the end of the text, or itself NOWHERE. */
size_t element_after(const struct tokens *tokens, size_t position);

/* Returns the start of the element that ends just before `position`. The result is NOWHERE if that
 * position follows an opening bracket, is the start of the text, or is itself NOWHERE. */
size_t element_before(const struct tokens *tokens, size_t position);

/* The text of a range of tokens, with the spaces that follow it. It points into `tokens->text`. */
struct bytes text_between(const struct tokens *tokens, size_t first, size_t end);

#endif
