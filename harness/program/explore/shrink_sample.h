/* Shrinks a long sample by taking out what only repeats, so that its runs are quicker.
 *
 * The sample must stay valid, and must keep each pair of neighbouring classes at least once. Thus
 * `[1, 2, 3, 4, 5]` may become `[4, 5]`, but not `[5]`, which has no comma after a number. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SHRINK_SAMPLE_H
#define RECBENCH_PROGRAM_EXPLORE_SHRINK_SAMPLE_H

#include "program/explore/sources.h"

/* The program must accept the source, whose tokens must have been cut by this lexicon. */
void shrink_source(struct oracle *oracle, struct source *source, const struct lexicon *lexicon);

#endif
