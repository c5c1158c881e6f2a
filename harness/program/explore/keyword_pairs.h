/* Finds constructs that keywords or signs enclose in the way that brackets do, such as `if ... fi`
 * and `| ... |`. Two delimiters are a pair if the sample is valid without them and all between
 * them. For example, `a; if b then c fi; d` is valid as `a; c; d`, so `if` and `fi` are a pair. */
#ifndef RECBENCH_PROGRAM_EXPLORE_KEYWORD_PAIRS_H
#define RECBENCH_PROGRAM_EXPLORE_KEYWORD_PAIRS_H

#include "program/explore/nests.h"

struct constructs {
    struct construct *items;
    size_t count;
};

/* The queue must have tried the short pieces, since a delimiter that can be repeated needs no
 * partner. The caller frees `items`. */
struct constructs find_keyword_pairs(const struct split_queue *queue, struct sources sources);

#endif
