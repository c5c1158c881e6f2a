/* Finds the shapes of input that deepen a program's stack, by repeating pieces of samples. */
#ifndef RECBENCH_PROGRAM_EXPLORE_FIND_SHAPES_H
#define RECBENCH_PROGRAM_EXPLORE_FIND_SHAPES_H

#include "program/explore/recursions.h"

struct sample {
    const char *name;
    struct bytes text;
    struct trial trial; /* of the sample as it is */
    bool has_shape; /* for one that overflows: explore sets this if it found the shape behind it */
};

struct samples {
    struct sample *items;
    size_t count;
};

/* Each sample must be accepted or overflow. Returns one recursion for each that it found. */
struct recursions explore(struct oracle *oracle, struct samples samples);

#endif
