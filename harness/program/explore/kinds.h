/* A kind is a hash that stands for a construct of the program's language. It is made from the
 * classes of some tokens and from their surroundings, so it ignores which names and numbers they
 * hold. In `[1, 2, 3, 4]`, the tokens `2,` and `3,` are of one kind.
 *
 * This module is a set of such hashes, which also keeps a number for each. */
#ifndef RECBENCH_PROGRAM_EXPLORE_KINDS_H
#define RECBENCH_PROGRAM_EXPLORE_KINDS_H

#include "base/hash.h"

#include <stdbool.h>

static inline uint64_t hash_pair(uint64_t first, uint64_t second) {
    return hash_with(hash_with(0, first), second);
}

/* Start from {0}. kinds_free releases the set, and leaves it empty. */
struct kinds {
    struct kind_slot *slots;
    size_t slot_count, used_slots;
};

void kinds_free(struct kinds *kinds);

/* Adds 1 to the kind's number. Returns whether the kind is new to the set. */
bool kinds_add(struct kinds *kinds, uint64_t kind);
bool kinds_contain(const struct kinds *kinds, uint64_t kind);

/* The number is 0 for a kind that is not in the set, and cannot be set to 0. */
size_t kinds_number(const struct kinds *kinds, uint64_t kind);
void kinds_set_number(struct kinds *kinds, uint64_t kind, size_t number);

#endif
