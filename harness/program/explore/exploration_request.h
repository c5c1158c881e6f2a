/* What to explore. `explore` makes a request from its command line, and `check` from a baseline
 * file. */
#ifndef RECBENCH_PROGRAM_EXPLORE_EXPLORATION_REQUEST_H
#define RECBENCH_PROGRAM_EXPLORE_EXPLORATION_REQUEST_H

#include "program/explore/find_shapes.h"
#include "program/program_query.h"
#include "results/saved_exploration.h"

struct exploration_request {
    struct program_query asked; /* the query to answer for each shape. Its program has no input */
    struct samples samples;
    struct explore_options options;

    /* If this is set, it is called as soon as a shape is seen to overflow, long before the
     * exploration ends. Any thread may call it, and the same recursion may come more than once. */
    void (*on_overflow)(const struct program_query *shape_query, const struct sites *cycle);
};

#endif
