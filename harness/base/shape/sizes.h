/* Works out how many bytes the parts of a shape take, without writing them.
 *
 * A length field counts what follows it, and its own width depends on that count. So sizes are
 * worked out backwards within a part, and from the innermost level outwards. */
#ifndef RECBENCH_BASE_SHAPE_SIZES_H
#define RECBENCH_BASE_SHAPE_SIZES_H

#include "base/shape/pieces.h"

/* Where one copy of a part lies in the input for n. */
struct place {
    unsigned long n;
    unsigned long level; /* 0 for the prefix, and n + 1 for the middle and the suffix */
    size_t bytes_after;  /* the bytes past the part that a length field in it counts */
};

/* The number that a piece stands for. For indentation, it is the count of spaces or tabs. For a
 * length, the place's `bytes_after` must be all that the field counts. */
unsigned long number_of_piece(const struct piece *piece, struct place place);

/* The size of the pieces of a part from position `first` on. */
size_t size_of_pieces(struct pieces part, size_t first, struct place place);

static inline size_t size_of_part(struct pieces part, struct place place) {
    return size_of_pieces(part, 0, place);
}

#endif
