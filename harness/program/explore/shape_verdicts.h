/* Gives each shape that the search found its verdict, and chooses those that are listed. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SHAPE_VERDICTS_H
#define RECBENCH_PROGRAM_EXPLORE_SHAPE_VERDICTS_H

#include "program/explore/exploration_result.h"
#include "program/explore/recursions.h"

/* Answers the query for each recursion's shape, and fills in the result's queries and answers. */
void judge_shapes(struct program_query asked, struct recursions recursions,
                  struct exploration *result);

#endif
