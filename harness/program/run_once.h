/* One run of a program, in a private folder and under any limit on its writes. Any thread may call
 * this at any time: runs wait for each other where they must. runs/ has the parts. */
#ifndef RECBENCH_PROGRAM_RUN_ONCE_H
#define RECBENCH_PROGRAM_RUN_ONCE_H

#include "program/execution.h"

/* If the run cannot be made, the report's ending is ENDING_TRACER_FAILED. execution.h says who owns
 * the backtrace. */
struct execution_result run_program_once(const struct execution *execution);

#endif
