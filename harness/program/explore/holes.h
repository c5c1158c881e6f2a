/* Finds the holes in a construct: the ranges where another copy of it might fit. */
#ifndef RECBENCH_PROGRAM_EXPLORE_HOLES_H
#define RECBENCH_PROGRAM_EXPLORE_HOLES_H

#include "program/explore/sources.h"

enum { MOST_HOLES = 32 };

struct hole {
    size_t first, end;
    uint64_t kind; /* of its surroundings within the construct, whatever it holds */
    bool starts_a_line, ends_a_line;
};

/* No two are alike in their kind and in their place on their lines. */
struct holes {
    struct hole items[MOST_HOLES];
    size_t count;
};

/* The range is what lies between a construct's first and last elements. This adds the holes that
 * lie inside exactly `depth` further pairs of brackets, for as long as there is room. */
void add_holes(struct holes *holes, const struct source *source, size_t first, size_t end,
               int depth);

#endif
