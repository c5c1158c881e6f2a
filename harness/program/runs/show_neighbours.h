/* Puts the links to a sample's neighbours, and the copies of them, into a private folder. */
#ifndef RECBENCH_PROGRAM_RUNS_SHOW_NEIGHBOURS_H
#define RECBENCH_PROGRAM_RUNS_SHOW_NEIGHBOURS_H

#include "program/runs/neighbours.h"

/* Makes the link or the copy in the folder that has this descriptor, where its name must be free.
 * Returns false, with errno set, if it cannot. */
bool show_neighbour(struct neighbour *neighbour, int folder);

/* Makes the folder hold the neighbours and nothing else. It makes again only those that are missing
 * or have been changed. Returns false, with errno set, if it cannot. */
bool show_only_neighbours(struct neighbours neighbours, int folder);

#endif
