/* Gives each shape that the search found its verdict, and chooses those that are listed. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SHAPE_VERDICTS_H
#define RECBENCH_PROGRAM_EXPLORE_SHAPE_VERDICTS_H

#include "program/explore/exploration_request.h"
#include "program/explore/exploration_result.h"

/* Answers the query for each recursion's shape, and adds it to the result's queries and answers, or
 * to its unlisted shapes. A shape that the result has already is skipped. The result must have its
 * highest_sample_peak. */
void judge_shapes(const struct exploration_request *request, struct recursions recursions,
                  struct exploration *result);

/* Does the same for a shape that was seen to recurse under Callgrind, and returns whether it is
 * listed. A refusal of such a shape is a depth limit, however little stack it takes. */
bool judge_shape_that_recurses(const struct exploration_request *request, struct program program,
                               struct exploration *result);

#endif
