/* Lists the ways to nest a construct inside itself. Nothing here runs anything.
 *
 * A hole is a range of tokens inside a construct, where another copy of the construct might fit.
 * What comes before the hole is the open of a split, and what comes after it is the close. These
 * are some of the splits for the brackets in `f(a, b)`:
 *
 *     open      hole     close     the input at n = 2
 *     "("       "a, b"   ")"       f((a, b))
 *     "f("      "a"      ", b)"    f(f(a, b), b)
 *     "f(a, "   "b"      ")"       f(a, f(a, b))
 *
 * The last two take in a neighbour of the brackets, `f`. */
#ifndef RECBENCH_PROGRAM_EXPLORE_NESTS_H
#define RECBENCH_PROGRAM_EXPLORE_NESTS_H

#include "program/explore/split_queue.h"

/* The sorts of nest, from the likeliest to the least likely. */
enum nest_sort {
    /* The construct alone, or with the word before it. Each hole is tried in each context. */
    BARE_NESTS,
    /* The construct with its neighbours, as in `1 + (`. One valid hole is enough for each. */
    NESTS_WITH_NEIGHBOURS,
    /* The hole lies inside further brackets, as `x` does in `{ f([x]) }`. */
    DEEP_NESTS,
};

/* A range of tokens that starts and ends with a pair of brackets or of keywords. */
struct construct {
    const struct source *source;
    size_t first, end;
    bool is_doubtful; /* its ends are signs that seldom pair up, so it gets only bare nests */
};

void offer_nests(struct split_queue *queue, struct construct construct, enum nest_sort sort);

/* Offers each sort of bracket once for each sort of token before it, around all that it holds. */
void offer_first_look_at_brackets(struct split_queue *queue, const struct source *source);

/* Each of these offers one sort of nest for every pair of brackets or tags in a source. */
void offer_bare_brackets(struct split_queue *queue, const struct source *source);
void offer_brackets_with_neighbours(struct split_queue *queue, const struct source *source);
void offer_brackets_with_deep_holes(struct split_queue *queue, const struct source *source);

#endif
