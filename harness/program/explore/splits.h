/* A split divides a sample into the five parts of a shape. Here are two splits of `x = (1);`:
 *
 *     prefix   open     middle  close  suffix    the input at n = 3
 *     ""       "x = "   ""      ""     "(1);"    x = x = x = (1);
 *     "x = "   "("      "1"     ")"    ";"       x = (((1)));
 *
 * A split with no close, like the first, repeats a piece. This module lists the pieces that are
 * worth a run, and nests.h lists splits like the second. Neither runs anything. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SPLITS_H
#define RECBENCH_PROGRAM_EXPLORE_SPLITS_H

#include "program/explore/kinds.h"

struct split {
    struct literal_nest shape; /* its parts are in the sample's text, or are permanent */
    uint64_t kind;             /* see kinds.h */
    /* A kind that ignores where a piece starts. `1 +` and `+ 1` both repeat to `1 + 1 + 1`, so they
     * are one construct if both are valid. */
    uint64_t rotation_kind;
    /* The punctuation and keywords in the open, as a set with one hashed bit for each class. */
    uint64_t syntax_bits;
    /* A short split is worth repeating even if it is not valid, because a parser may recurse on
     * `((((` before it finds the error. */
    bool is_short;
    bool is_valid; /* the program accepts it when it is repeated a few times */
};

struct splits {
    struct split *items;
    size_t count;
};

/* The positions of the tokens at which a sample is split. */
struct cuts {
    size_t open, open_end;
    size_t close, close_end;
};

struct split split_at(const struct tokens *tokens, struct cuts cuts);

/* The two functions below skip any kind that is in `seen`, and add the others to it. The caller
 * frees `splits->items`. */

/* Adds pieces of a few tokens or elements, each of which starts before the position `end`. */
void add_pieces(const struct tokens *tokens, size_t end, struct kinds *seen, struct splits *splits);

/* Adds pieces from inside a word, a number or a string. Each is one byte, or one escape such as \n.
 */
void add_inner_bytes(const struct tokens *tokens, struct kinds *seen, struct splits *splits);

#endif
