/* The whole of `recbench explore`, from a program's samples to a verdict for each shape.
 * exploration_answer.h sums up the result. */
#ifndef RECBENCH_PROGRAM_EXPLORE_EXPLORATION_H
#define RECBENCH_PROGRAM_EXPLORE_EXPLORATION_H

#include "program/explore/exploration_request.h"
#include "program/explore/exploration_result.h"

/* Samples that are of no use are skipped, and counted in a note. */
struct exploration explore_program(const struct exploration_request *request);

#endif
