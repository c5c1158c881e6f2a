/* Lists the pieces that lie inside a token or between two tokens. Nothing here runs anything.
 *
 *     in a word or a number    each letter; `2x` in `2x3`; a few bytes of a mangled name
 *     in a string or comment   each sign and escape; `a.` in "a.b"; a pair of brackets
 *     between tokens           a space or a tab
 */
#ifndef RECBENCH_PROGRAM_EXPLORE_INNER_PIECES_H
#define RECBENCH_PROGRAM_EXPLORE_INNER_PIECES_H

#include "program/explore/split_queue.h"

void offer_inner_pieces(struct split_queue *queue, const struct source *source);

/* Offers the pieces of up to eight bytes in whatever looks like a code that is read byte by byte,
 * such as the mangled name `_Z1fPPi`. */
void offer_pieces_of_codes(struct split_queue *queue, const struct source *source);

#endif
