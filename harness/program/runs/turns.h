/* Decides when runs may be under way at the same time. Copies of a program can spoil each other's
 * runs, through a file that both write or a lock that both want. A run that fails for that reason
 * looks just like one that stops at a depth limit. So:
 *
 *   - A program that may write outside its private folder is run one copy at a time.
 *   - So is every program, from the moment that one tries a lock without waiting for it.
 *   - A run that fails beside another is repeated on its own, if a verdict rests on it, and now and
 *     then if none does. If it then ends differently, all later runs go one at a time.
 *
 * If the user has chosen a number of jobs, only the repeating of failed runs remains. */
#ifndef RECBENCH_PROGRAM_RUNS_TURNS_H
#define RECBENCH_PROGRAM_RUNS_TURNS_H

#include "program/execution.h"

/* For --jobs. Call it before any run. */
void choose_job_count(size_t count);

/* Waits for the execution's turn, and carries it out. It overwrites the whole result. */
void execute_in_turn(const struct execution *execution, struct execution_result *result);

#endif
