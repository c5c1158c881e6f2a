/* Finds the shapes of input that deepen a program's stack, by repeating pieces of samples. It knows
 * no grammar. "Finding shapes" in docs/method.md gives the method, whose steps are these:
 *
 *   1. constructs.h cuts a sample into tokens, and lists the splits that stay valid when they are
 *      repeated. From `x = (1);` it gets `x = x = x = (1);` and `x = (((1)));`, among others.
 *   2. recursions.h repeats each split thousands of times, and watches the stack.
 *   3. distinct.h keeps one split for each recursion.
 *   4. shorten.h takes out of each shape what it does not need.
 *
 * For a sample that overflows as it is, reduce_crash.h takes the place of the first two steps. */
#ifndef RECBENCH_PROGRAM_EXPLORE_FIND_SHAPES_H
#define RECBENCH_PROGRAM_EXPLORE_FIND_SHAPES_H

#include "program/explore/recursions.h"

struct sample {
    const char *name;
    struct bytes text;
    struct trial trial; /* of the sample as it is */
    bool has_shape;     /* it overflows, and find_shapes has found the shape behind that */
};

struct samples {
    struct sample *items;
    size_t count;
};

/* The trial of each sample must be ACCEPTED or OVERFLOWED. Returns the distinct recursions, whose
 * shapes may borrow the samples' texts. The caller frees `items`. */
struct recursions find_shapes(struct oracle *oracle, struct samples samples);

#endif
