/* The whole of `recbench explore`, from a program's samples to a verdict for each shape.
 * exploration_answer.h sums up the result. */
#ifndef RECBENCH_PROGRAM_EXPLORE_EXPLORATION_H
#define RECBENCH_PROGRAM_EXPLORE_EXPLORATION_H

#include "program/explore/exploration_result.h"
#include "program/explore/find_shapes.h"
#include "results/saved_exploration.h"

/* `explore` makes a request from its command line, and `check` from a baseline file. */
struct exploration_request {
    struct program_query asked; /* the query to answer for each shape. Its program has no input */
    struct samples samples;
    struct explore_options options;
};

/* Samples that are of no use are skipped with a note. */
struct exploration explore_program(const struct exploration_request *request);

#endif
