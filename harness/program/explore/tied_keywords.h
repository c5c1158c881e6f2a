/* Finds keywords that come only together, as `if`, `then` and `fi` do: many samples have them, and
 * every sample has equally many of each. Repeating `then 1 fi` upsets that balance, so the program
 * is likely to reject it wherever it stands. Nothing here runs anything. */
#ifndef RECBENCH_PROGRAM_EXPLORE_TIED_KEYWORDS_H
#define RECBENCH_PROGRAM_EXPLORE_TIED_KEYWORDS_H

#include "program/explore/sources.h"

/* Gives each tied keyword's family a weight, as its number in the set. The weights of keywords that
 * are tied to each other add up to 0. The caller releases the set with kinds_free. */
struct kinds weigh_tied_keywords(struct sources sources);

/* Returns the word_hash of each keyword that has a weight. The caller releases the set. */
struct kinds words_with_weights(const struct kinds *weights, struct sources sources);

/* Adds up the weights in a range of tokens. The sum is 0 if the range keeps the balance, and is the
 * same for ranges that upset it in the same way. */
size_t imbalance_of(const struct kinds *weights, const struct tokens *tokens, size_t first,
                    size_t end);

#endif
