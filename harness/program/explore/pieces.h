/* Lists the pieces of a source that are worth repeating. Nothing here runs anything. */
#ifndef RECBENCH_PROGRAM_EXPLORE_PIECES_H
#define RECBENCH_PROGRAM_EXPLORE_PIECES_H

#include "program/explore/split_queue.h"

/* One element, such as `-` or `[0]`. */
void offer_single_elements(struct split_queue *queue, const struct source *source);

/* Two to four elements, such as `1 +` or `a ? b :`. Each sequence of classes is tried. */
void offer_short_pieces(struct split_queue *queue, const struct source *source);

/* Five elements or more, such as `let a = 1 in`. One is tried only if it has two neighbours that no
 * valid piece has had. */
void offer_long_pieces(struct split_queue *queue, const struct source *source);

/* A whole line, and the rest of a line from any sign or keyword, which may be a comment. */
void offer_lines(struct split_queue *queue, const struct source *source);

/* Up to three tokens that open a bracket and do not close it, such as `f(`. */
void offer_unclosed_brackets(struct split_queue *queue, const struct source *source);

/* Whether a piece with the same elements as this one, and in the same scope, has been accepted. */
bool is_repeatable(const struct split_queue *queue, const struct source *source, size_t first,
                   size_t end);

#endif
