/* Starts a program in a new process, within its limits, and under ptrace unless the launch says
 * otherwise. The tracer is attached before the program's first instruction. */
#ifndef RECBENCH_PROGRAM_TRACER_START_H
#define RECBENCH_PROGRAM_TRACER_START_H

#include "program/tracer/launch.h"

#include <sys/types.h>

/* `output` and `errors` are the pipes that the program is to write to, and the caller closes them.
 * Returns the new process, or 0 with the report's `problem` set. If the process then cannot call
 * exec, it sets the `problem` itself and exits. */
pid_t start_program(const struct launch *launch, int output, int errors,
                    struct tracer_report *report);

#endif
