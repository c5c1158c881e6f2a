/* Tries candidates, and gathers the recursions that they show. */
#ifndef RECBENCH_PROGRAM_EXPLORE_GATHER_H
#define RECBENCH_PROGRAM_EXPLORE_GATHER_H

#include "program/explore/kinds.h"
#include "program/explore/recursions.h"

struct candidates {
    struct candidate *items;
    size_t count;
};

/* Start with only `oracle` set, and release it with gathered_free. */
struct gathered {
    struct oracle *oracle;
    struct recursions recursions; /* none is SHALLOW, and many are duplicates */
    struct inputs tried;          /* the shapes that were valid or recursed */
    struct kinds tied_keywords;   /* by word_hash; see tied_keywords.h */
};

void gathered_free(struct gathered *gathered);

/* Tries as many candidates as the budget allows, side by side, and counts the rest as untried.
 * Returns the result for each that was tried, in their order. The caller frees `items`. */
struct recursions try_candidates(struct oracle *oracle, struct candidates candidates,
                                 struct recursions earlier, enum patience patience);

/* Adds the results, and tells the oracle of each overflow that has a new cycle. */
void gather(struct gathered *gathered, struct recursions results);

/* Does both of the above. */
void try_and_gather(struct gathered *gathered, struct candidates candidates,
                    enum patience patience);

/* Returns one shortened shape for each recursion. The caller frees `items`. */
struct recursions choose_shapes(struct gathered *gathered);

#endif
