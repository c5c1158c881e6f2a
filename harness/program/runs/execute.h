/* Carries out one execution: makes the private folder ready, writes the input there, and has the
 * tracer's process run the program. It neither waits for other runs nor repeats this one. */
#ifndef RECBENCH_PROGRAM_RUNS_EXECUTE_H
#define RECBENCH_PROGRAM_RUNS_EXECUTE_H

#include "program/execution.h"

/* Overwrites the whole result. */
void execute(const struct execution *execution, struct execution_result *result);

#endif
