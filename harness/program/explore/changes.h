/* Finds which tokens of a sample cannot be changed without spoiling it. It changes them in groups.
 * A group that can be changed holds no such token. Any other is halved and tried again. */
#ifndef RECBENCH_PROGRAM_EXPLORE_CHANGES_H
#define RECBENCH_PROGRAM_EXPLORE_CHANGES_H

#include "program/explore/sources.h"

#include <stdio.h>

/* Tokens with one key are changed together, as all the uses of a name must be. */
struct change {
    const struct source *source;
    /* Returns a token's key, or 0 for a token that is never changed. */
    uint64_t (*key_of)(const struct tokens *tokens, size_t position);
    void (*write_changed)(const struct tokens *tokens, size_t position, FILE *stream);
};

struct keys {
    uint64_t *items;
    size_t count;
};

/* Tries the keys, which must be distinct, in at most `first_groups` groups to begin with. Returns
 * those whose change spoils the sample, or could not be tried. The caller frees `items`. */
struct keys keys_that_spoil(struct oracle *oracle, struct change change, struct keys keys,
                            size_t first_groups);

#endif
