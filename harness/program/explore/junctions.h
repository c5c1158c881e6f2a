/* Judges from the samples how likely it is that one token may follow another. Repeating a piece
 * puts its first token after its last, and that place is called its junction. */
#ifndef RECBENCH_PROGRAM_EXPLORE_JUNCTIONS_H
#define RECBENCH_PROGRAM_EXPLORE_JUNCTIONS_H

#include "program/explore/sources.h"

/* These are in order, and are compared as numbers. */
enum likelihood {
    /* Both tokens are common, and yet the second never follows the first, nor anything that is used
     * as the first is. */
    UNLIKELY,
    POSSIBLE,
    SEEN, /* in some sample */
};

/* Which families of token follow which. The start and the end of a text count as the family 0. */
struct junctions {
    struct kinds pairs;
    struct kinds occurrences; /* of each family */
    struct {
        uint32_t *items;
        size_t count;
    } families;
    struct kinds judged, possible; /* the pairs that have been asked about, and were not seen */
};

/* The caller releases the result with junctions_free. */
struct junctions junctions_in(struct sources sources);
void junctions_free(struct junctions *junctions);

enum likelihood likelihood_of(struct junctions *junctions, uint32_t first, uint32_t second);

#endif
