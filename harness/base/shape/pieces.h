/* How a shape is held. Only the files of this folder include this header.
 *
 * Each part is a list of pieces. The part `v\{i} = 1\n` has three: the bytes `v`, the level's
 * number, and the bytes ` = 1\n`. */
#ifndef RECBENCH_BASE_SHAPE_PIECES_H
#define RECBENCH_BASE_SHAPE_PIECES_H

#include "base/length_field.h"
#include "base/shape.h"

enum piece_kind {
    PIECE_BYTES,
    PIECE_LEVEL,      /* \{i} */
    PIECE_NEXT_LEVEL, /* \{i+1} */
    PIECE_WIDE_LEVEL, /* \{i:wide} */
    PIECE_N,          /* \{n} */
    PIECE_SPACES,     /* \{indent} */
    PIECE_TABS,       /* \{indent:tab} */
    PIECE_LENGTH,     /* \{length:ENCODING} */
};

struct piece {
    enum piece_kind kind;
    struct bytes bytes;            /* only for PIECE_BYTES, and then never empty */
    enum length_encoding encoding; /* only for PIECE_LENGTH */
    long adjustment;               /* only for PIECE_LENGTH: what is added to the length */
};

/* Two pieces of bytes are never neighbours, so equal parts have equal lists. */
struct pieces {
    struct piece *items;
    size_t count;
};

struct shape {
    bool is_nest;
    struct pieces parts[SHAPE_PARTS];
    const char *generator, *sample;
};

/* Lets every function take NULL as the shape that has no parts. */
static inline const struct shape *or_nothing(const struct shape *shape) {
    static const struct shape nothing;
    return shape ? shape : &nothing;
}

static inline bool is_indentation(const struct piece *piece) {
    return piece->kind == PIECE_SPACES || piece->kind == PIECE_TABS;
}

static inline bool is_literal(struct pieces part) {
    return part.count == 0 || (part.count == 1 && part.items[0].kind == PIECE_BYTES);
}

static inline bool has_repeated_part(const struct shape *shape) {
    return shape->parts[OPEN].count > 0 || shape->parts[CLOSE].count > 0;
}

/* Whether a piece of a part that is not repeated stands for something else at another n. */
static inline bool follows_n(const struct piece *piece, enum shape_part part) {
    if (piece->kind == PIECE_BYTES || piece->kind == PIECE_LENGTH)
        return false;
    /* In the prefix the level's number is 0 for every n. */
    return piece->kind == PIECE_N || part != PREFIX;
}

#endif
