/* How the frames of a cycle are listed for a reader. The terminal calls these, and the JSON writer
 * stores their answers with each frame, so that the report lists a cycle in the same way. Every
 * text that is returned is permanent. */
#ifndef RECBENCH_RESULTS_CYCLE_LISTING_H
#define RECBENCH_RESULTS_CYCLE_LISTING_H

#include "results/record.h"

/* Leaves out what is nested deepest in <> and (), until the name fits beside the other columns. */
const char *short_name(const char *name);

/* Keeps the end of a text that is too wide, because the end of a name or a path says the most. */
const char *last_part_of(const char *text);

/* A cycle can hold one frame dozens of times, as when a flood fill goes along a row and back. Such
 * a frame is listed only where it first comes, with the number of times that it does. */
bool is_listed_earlier(struct cycle cycle, size_t position);
size_t times_in_cycle(struct cycle cycle, size_t position);

#endif
