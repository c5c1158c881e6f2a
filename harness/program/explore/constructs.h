/* Finds the splits of a sample that are worth repeating thousands of times. */
#ifndef RECBENCH_PROGRAM_EXPLORE_CONSTRUCTS_H
#define RECBENCH_PROGRAM_EXPLORE_CONSTRUCTS_H

#include "program/explore/oracle.h"
#include "program/explore/splits.h"

/* What has been learnt from all the samples so far. Start from {0}. */
struct constructs {
    struct kinds seen, valid, rotations;
};

enum { SHALLOW_N = 3 };

/* The program must accept the text. Adds the splits that stay valid at SHALLOW_N, and short ones
 * that do not. */
void find_constructs(struct oracle *oracle, struct bytes text, struct constructs *known,
                     struct splits *found);

void constructs_free(struct constructs *known);

#endif
