/* What to explore. `explore` makes a request from its command line, and `check` from a baseline
 * file. */
#ifndef RECBENCH_PROGRAM_EXPLORE_EXPLORATION_REQUEST_H
#define RECBENCH_PROGRAM_EXPLORE_EXPLORATION_REQUEST_H

#include "program/explore/find_shapes.h"
#include "program/program_query.h"
#include "results/saved_exploration.h"

/* A saved check, with the answer that its baseline file holds. */
struct stored_check {
    struct program_query query;
    struct threshold answer;
};

struct stored_checks {
    struct stored_check *items;
    size_t count;
};

struct exploration_request {
    struct program_query asked; /* the query to answer for each shape. Its program has no input */
    struct samples samples;
    struct explore_options options;
    /* Those of the exploration's baseline file. One of them may test a recursion that no shape
     * which is found can deepen. */
    struct stored_checks saved_checks;

    /* If this is set, it is called as soon as a shape is seen to overflow, long before the
     * exploration ends. Any thread may call it, and the same recursion may come more than once. */
    void (*on_overflow)(const struct program_query *shape_query, const struct sites *cycle);
};

#endif
