/* The last step of an exploration. It counts the recursions that the samples show, and looks for a
 * shape with a verdict that deepens each. program/count/ does the counting. */
#ifndef RECBENCH_PROGRAM_EXPLORE_ACCOUNTING_H
#define RECBENCH_PROGRAM_EXPLORE_ACCOUNTING_H

#include "program/explore/exploration_request.h"
#include "program/explore/exploration_result.h"

/* Fills in the result's `count`. The result must already list the search's shapes. Where those
 * leave a function untested, this tries the baseline file's saved checks, then shapes that the
 * search dropped, and then a more thorough search. Shapes that help are added to the result. */
void account_for_recursions(const struct exploration_request *request, struct samples samples,
                            struct shape_search *search, struct exploration *result);

#endif
