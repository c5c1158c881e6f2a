/* recbench's side of one run of a program: it starts the tracer's process and waits for it. */
#ifndef RECBENCH_PROGRAM_RUN_ONCE_H
#define RECBENCH_PROGRAM_RUN_ONCE_H

#include "program/tracer/execution.h"

/* If the run cannot be made, the report's ending is ENDING_TRACER_FAILED. execution.h says who owns
 * the backtrace. */
struct execution_result run_program_once(const struct execution *execution);

#endif
