/* Cuts a sample into words, punctuation and free text, with no grammar. elements.h says what the
 * result holds. */
#ifndef RECBENCH_PROGRAM_EXPLORE_TOKENS_H
#define RECBENCH_PROGRAM_EXPLORE_TOKENS_H

#include "program/explore/elements.h"

/* Cuts a text into tokens, or a binary one into bytes. The caller frees `items`. */
struct tokens tokens_of(struct bytes text, const struct lexicon *lexicon);

/* Does the same with no knowledge of the language. */
struct tokens plain_tokens(struct bytes text);

/* Makes a token of every byte from `start` to `end`, and matches no brackets. All digits are of one
 * class. The caller frees `items`. */
struct tokens tokens_of_bytes(struct bytes text, size_t start, size_t end);

/* Gives each name and each string a class of its own. Their family stays the same. */
void tell_names_apart(struct tokens *tokens);

bool is_binary(struct bytes text);

static inline bool is_utf8_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

#endif
