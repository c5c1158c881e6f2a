/* A kind is a hash that stands for a construct of the program's language. It is made from the
 * classes of some tokens and from their surroundings, so it ignores which names and numbers they
 * hold. In `[1, 2, 3, 4]`, the tokens `2,` and `3,` are of one kind. The search tries each kind
 * only once, however often the samples use it. */
#ifndef RECBENCH_PROGRAM_EXPLORE_KINDS_H
#define RECBENCH_PROGRAM_EXPLORE_KINDS_H

#include "program/explore/tokens.h"

/* The kind of a range of tokens. It covers their classes, the class of the token before them, and
 * their scope. */
uint64_t kind_of_piece(const struct tokens *tokens, size_t first, size_t end);

/* The scope of a token is a hash of the bracket that encloses it, and of any word just before that
 * bracket. A comma in `max(1, 2)` need not do what a comma in `[1, 2]` does. */
uint64_t scope_of(const struct tokens *tokens, size_t position);

/* Adds the classes of a range of tokens to a hash. */
uint64_t hash_with_classes(uint64_t hash, const struct tokens *tokens, size_t first, size_t end);

/* A set of kinds. Start from {0}, and release it with kinds_free. */
struct kinds {
    void *tree;
};

/* Returns whether the kind is new to the set. */
bool kinds_add(struct kinds *kinds, uint64_t kind);
bool kinds_contain(const struct kinds *kinds, uint64_t kind);
void kinds_free(struct kinds *kinds);

#endif
