/* Finds the splits of a sample that are worth repeating thousands of times. */
#ifndef RECBENCH_PROGRAM_EXPLORE_CONSTRUCTS_H
#define RECBENCH_PROGRAM_EXPLORE_CONSTRUCTS_H

#include "program/explore/oracle.h"
#include "program/explore/splits.h"

/* What has been learnt from all the samples so far. Start from {0}, and release it with
 * constructs_free. */
struct constructs {
    struct kinds seen;            /* every kind that has been listed */
    struct kinds valid;           /* the kinds that the program accepted at SHALLOW_N */
    struct kinds valid_rotations; /* the rotation kinds of the valid splits that were kept */
};

/* The program must accept the text. This adds to `found` the new splits that stay valid at
 * SHALLOW_N, and the short ones that do not. They may borrow the text. */
void find_constructs(struct oracle *oracle, struct bytes text, struct constructs *known,
                     struct splits *found);

void constructs_free(struct constructs *known);

#endif
