/* A split divides a sample into the five parts of a shape. Here are two splits of `x = (1);`:
 *
 *     prefix   open     middle  close  suffix    the input at n = 3
 *     ""       "x = "   ""      ""     "(1);"    x = x = x = (1);
 *     "x = "   "("      "1"     ")"    ";"       x = (((1)));
 *
 * A split with no close, like the first, repeats a piece. One like the second is a nest. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SPLITS_H
#define RECBENCH_PROGRAM_EXPLORE_SPLITS_H

#include "program/explore/recursions.h"
#include "program/explore/sources.h"

/* The places at which a sample is split. */
struct cuts {
    size_t open, open_end;
    size_t close, close_end;
};

struct split {
    const struct source *source;
    struct cuts offsets; /* in the bytes of the source's text */
    /* A byte that is added to each copy, or 0. With a space added, `fi` twice is not `fifi`. */
    char after_open, after_close;
    uint64_t syntax_bits; /* of the open */
    /* Some splits are worth repeating even if they are not valid, because a parser may recurse on
     * `((((` before it finds the error. That is done once for each value of this, and never for 0.
     */
    uint64_t kind_if_rejected;
    bool is_unbalanced; /* it opens a bracket that it does not close */
};

struct splits {
    struct split *items;
    size_t count;
};

/* `positions` are those of the source's tokens. */
struct split nest_at(const struct source *source, struct cuts positions);
struct split piece_at(const struct source *source, size_t first, size_t end);

size_t split_bytes_per_level(const struct split *split);

/* The parts are in the source's text, or are permanent. */
struct literal_nest parts_of_split(const struct split *split);

/* The candidate is to be tried at DEEP_N, and is not known to be valid. */
struct candidate candidate_from(const struct source *source, struct literal_nest nest,
                                uint64_t syntax_bits);

#endif
