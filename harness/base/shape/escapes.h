/* Reads and writes the spelling of one part of a shape, with its escapes. */
#ifndef RECBENCH_BASE_SHAPE_ESCAPES_H
#define RECBENCH_BASE_SHAPE_ESCAPES_H

#include "base/shape/pieces.h"

/* Gives `part` permanent pieces. If an escape is not valid, this stops there, and returns what is
 * wrong with it as the end of a sentence about the part. Otherwise it returns NULL. */
const char *parse_part(const char *spelling, struct pieces *part);

/* Undoes parse_part. The text is permanent. */
const char *spelling_of_part(struct pieces part);

#endif
