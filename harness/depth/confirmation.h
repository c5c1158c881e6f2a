/* The further runs that check what a search has found, before it is judged. They matter for a
 * program, whose runs can vary, can use stacks that were not watched, and can skip their input. */
#ifndef RECBENCH_DEPTH_CONFIRMATION_H
#define RECBENCH_DEPTH_CONFIRMATION_H

#include "depth/search.h"

/* Runs both sides of the boundary again. If the boundary moves, looks for an n at half of it that
 * completes every time. */
void confirm_boundary(struct search *search);

/* Each of the next two functions may find that earlier runs were misread. It then has the history
 * forget them and take more care in every later run, and returns false. The search must then start
 * again. That can happen only once for hidden stacks, and once for silent refusals. */

/* Checks that the largest n that completed did not recurse on a stack that was not watched. */
bool confirm_runs_for_growth(struct search *search);

/* Checks the runs that a safe verdict, a recommended limit or `at_least` would rest on. `at_least`
 * may be NONE. */
bool confirm_runs_for_threshold(struct search *search, unsigned long at_least);

#endif
