/* Shrinks a long sample by taking out what only repeats, so that it has fewer splits to try.
 *
 * The sample must stay valid, and must keep each pair of neighbouring classes at least once. Thus
 * `[1, 2, 3, 4, 5]` may become `[4, 5]`, but not `[5]`, which has no comma after a number. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SHRINK_SAMPLE_H
#define RECBENCH_PROGRAM_EXPLORE_SHRINK_SAMPLE_H

#include "program/explore/oracle.h"
#include "program/explore/tokens.h"

/* The program must accept the text. Returns the tokens of the shrunken sample, whose text is either
 * the given one or permanent. The caller frees `items`. */
struct tokens shrink_sample(struct oracle *oracle, struct bytes text, struct names keywords);

#endif
