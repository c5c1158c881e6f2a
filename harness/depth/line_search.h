/* The shortcut to the boundary of a linear stack. A few small runs give its line, and the search
 * then goes straight to where the room should run out. */
#ifndef RECBENCH_DEPTH_LINE_SEARCH_H
#define RECBENCH_DEPTH_LINE_SEARCH_H

#include "depth/search.h"

/* Runs the first trial sizes until they show whether the stack is a line. They become the pilot
 * runs of the findings. */
void make_pilot_runs(struct search *search);

/* Runs ever closer to the end of the stack, until a run is too deep or the line stops holding.
 * Returns how many guesses it has made at the boundary. */
int follow_line(struct search *search);

#endif
