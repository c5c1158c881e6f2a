/* The ways to split a sample into prefix, open, middle, close and suffix that are worth a run.
 * Nothing here runs anything. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SPLITS_H
#define RECBENCH_PROGRAM_EXPLORE_SPLITS_H

#include "program/explore/tokens.h"

struct split {
    struct literal_nest shape;
    uint64_t kind;     /* splits of one kind are one construct, so only the first is tried */
    uint64_t rotation; /* the same for `1 +` and `+ 1`, which are one construct if both are valid */
    uint64_t marks;    /* a bit for each class of punctuation or keyword in its open */
    bool is_short;     /* worth repeating even if that is not valid: a parser may recurse first */
    bool is_valid;
};

struct splits {
    struct split *items;
    size_t count;
};

/* The kinds that have been seen, in this sample or another. Start from {0}. */
struct kinds {
    void *tree;
};

/* Returns whether it is new. */
bool kinds_add(struct kinds *kinds, uint64_t kind);
bool kinds_contain(const struct kinds *kinds, uint64_t kind);
void kinds_free(struct kinds *kinds);

/* The kind of the piece from `first` to before `end`, in its surroundings. */
uint64_t kind_of_piece(const struct tokens *tokens, size_t first, size_t end);

/* Open is the tokens from cuts[0] to before cuts[1], and close those from cuts[2] to before
 * cuts[3]. */
struct split split_at(const struct tokens *tokens, const size_t cuts[4]);

/* Each adds the splits whose kind is new. */

/* A few tokens that start before `end`, with no close. */
void add_pieces(const struct tokens *tokens, size_t end, struct kinds *seen, struct splits *splits);

/* One byte of a word, a number or a string; or one escape. */
void add_inner_bytes(const struct tokens *tokens, struct kinds *seen, struct splits *splits);

/* A construct from `first` to before `end`, perhaps with its neighbours, around a hole in it. */
void add_nests(const struct tokens *tokens, size_t first, size_t end, struct kinds *seen,
               struct splits *splits);

#endif
