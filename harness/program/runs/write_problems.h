/* Deals with the writes that the limit on writes has denied. A program that cannot write a file
 * often gives up, and that must not be taken for its depth limit, or for a sample's being invalid.
 */
#ifndef RECBENCH_PROGRAM_RUNS_WRITE_PROBLEMS_H
#define RECBENCH_PROGRAM_RUNS_WRITE_PROBLEMS_H

#include "program/execution.h"

/* Returns a permanent text that names the denied writes and the options that would allow them. */
const char *denied_write_text(const struct program *program, const struct denied_writes *denied);

/* Makes a run inconclusive if it failed after a denied write. One that completed gets a doubt if it
 * was denied more writes than the `usual_denials` of the run at n = 1. An overflow stands. */
void judge_denied_writes(const struct program *program, const struct denied_writes *denied,
                         size_t usual_denials, struct observation *run);

/* Landlock can allow only what exists. If the program was kept from creating a path that --writes
 * names, this creates it, empty, and returns true. The run should then be made again. */
bool create_allowed_path(const struct program *program, const struct denied_writes *denied);

/* Returns a problem if a sample was denied a write, or else NULL. How the sample ended does not
 * matter: a program that cannot open its output may skip the recursion that writes it, and still
 * exit with 0. Only a run with no limit could tell, and that run would change the user's files. */
const char *problem_with_limit(const struct program *program, const struct denied_writes *denied);

#endif
