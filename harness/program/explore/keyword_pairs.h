/* Finds constructs that keywords or signs enclose in the way that brackets do, such as `if ... fi`
 * and `| ... |`. Two delimiters are a pair if the sample is valid without them and all between
 * them. For example, `a; if b then c fi; d` is valid as `a; c; d`, so `if` and `fi` are a pair. */
#ifndef RECBENCH_PROGRAM_EXPLORE_KEYWORD_PAIRS_H
#define RECBENCH_PROGRAM_EXPLORE_KEYWORD_PAIRS_H

#include "program/explore/oracle.h"
#include "program/explore/splits.h"

/* Adds the splits that nest each such construct in itself, unless their kind is in `seen`.
 * `valid_pieces` are the kinds that can be repeated as they are, and so need no partner. */
void add_keyword_nests(struct oracle *oracle, const struct tokens *tokens,
                       const struct kinds *valid_pieces, struct kinds *seen, struct splits *nests);

#endif
