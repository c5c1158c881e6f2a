/* Cuts a sample into words and punctuation, and matches its brackets, with no grammar. */
#ifndef RECBENCH_PROGRAM_EXPLORE_TOKENS_H
#define RECBENCH_PROGRAM_EXPLORE_TOKENS_H

#include "base/hash.h"
#include "base/shape.h"

#include <stdint.h>

/* Tokens of one class can stand for each other. A class below WORD is a byte of punctuation. Each
 * keyword and each tag has a class of its own, above STRING. */
enum { WORD = 256, NUMBER, STRING };

#define NOWHERE SIZE_MAX

struct token {
    size_t start, length; /* the spaces after it reach to the next one's start */
    uint32_t class;
    size_t partner; /* the position of the matching bracket or tag, or NOWHERE */
    size_t parent;  /* that of the bracket that it is inside, or NOWHERE */
};

struct tokens {
    struct bytes text;
    struct token *items; /* and one more, which is empty and marks the end */
    size_t count;
};

bool is_binary(struct bytes text);

/* The caller frees `items`. */
struct tokens tokens_of(struct bytes text, struct names keywords);
struct tokens bytes_of(struct bytes text);

static inline bool is_plain(const struct token *token) {
    return token->class >= WORD && token->class <= STRING;
}

static inline bool is_keyword(const struct token *token) {
    return token->class > STRING;
}

/* An element is a token, or a pair of brackets with all that is inside. These give the position
 * after the one that starts here, and the start of the one that ends before here; or NOWHERE at the
 * edge of the brackets around it. */
size_t element_after(const struct tokens *tokens, size_t position);
size_t element_before(const struct tokens *tokens, size_t position);

/* The text of the tokens from `first` to before `end`. */
struct bytes text_between(const struct tokens *tokens, size_t first, size_t end);

bool is_word_byte(char byte);

#endif
