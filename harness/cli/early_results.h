/* Shows what `explore` finds while it is still running. Each overflow gets a line of progress when
 * it is found. If the command is interrupted, its last output lists them all:
 *
 *   Interrupted, so this result is partial, and nothing was stored. 1 overflow was found so far:
 *     recbench threshold --open '(' --middle 1 --close ')' -- ./calc
 */
#ifndef RECBENCH_CLI_EARLY_RESULTS_H
#define RECBENCH_CLI_EARLY_RESULTS_H

#include "program/explore/exploration.h"

/* Runs the exploration, and prints the list on `stream` if an interruption ends recbench before it
 * is complete. */
struct exploration explore_with_early_results(struct exploration_request request, FILE *stream);

#endif
