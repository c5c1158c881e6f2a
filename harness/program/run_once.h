/* recbench's side of one run of a program: it starts the tracer's process and waits for it. */
#ifndef RECBENCH_PROGRAM_RUN_ONCE_H
#define RECBENCH_PROGRAM_RUN_ONCE_H

#include "program/tracer/execution.h"

/* A failure of the system is a report that ends with ENDING_TRACER_FAILED. */
struct execution_result run_program_once(const struct execution *execution);

#endif
