/* Finds constructs that keywords or signs enclose in the way that brackets do, such as `if ... fi`
 * and `| ... |`. Two delimiters are a pair if the sample is valid without them and all between
 * them. For example, `a; if b then c fi; d` is valid as `a; c; d`, so `if` and `fi` are a pair. */
#ifndef RECBENCH_PROGRAM_EXPLORE_KEYWORD_PAIRS_H
#define RECBENCH_PROGRAM_EXPLORE_KEYWORD_PAIRS_H

#include "program/explore/constructs.h"

/* Adds the splits that nest each such construct in itself, unless their kind has been seen. The
 * sample's pieces must have been tried first, since they show which delimiters need no partner. */
void add_keyword_nests(struct oracle *oracle, const struct tokens *tokens, struct constructs *known,
                       struct splits *nests);

#endif
