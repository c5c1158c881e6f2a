/* Tries the kinds of shape that plain repetition cannot make. shape_kind.h has their interface. */
#ifndef RECBENCH_PROGRAM_EXPLORE_CHANGING_CHANGING_SHAPES_H
#define RECBENCH_PROGRAM_EXPLORE_CHANGING_CHANGING_SHAPES_H

#include "program/explore/gather.h"

enum effort {
    EFFORT_USUAL,
    /* For a sample that is known to recurse in some way that no shape has reached. It tries far
     * more guesses and lookalikes, and takes larger samples. */
    EFFORT_THOROUGH,
};

/* Adds what it finds to `gathered`. Call it after the samples' pieces have been repeated, since one
 * kind builds on the limits that those have shown. */
void try_changing_shapes(struct gathered *gathered, struct samples samples, enum effort effort);

#endif
