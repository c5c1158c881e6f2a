/* Gives each shape that the search found its verdict, and chooses those that are listed. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SHAPE_VERDICTS_H
#define RECBENCH_PROGRAM_EXPLORE_SHAPE_VERDICTS_H

#include "program/explore/exploration_request.h"
#include "program/explore/exploration_result.h"

/* Answers the query for each recursion's shape, and fills in the result's queries, answers and
 * unlisted shapes. The result must have its highest_sample_peak already. */
void judge_shapes(const struct exploration_request *request, struct recursions recursions,
                  struct exploration *result);

#endif
