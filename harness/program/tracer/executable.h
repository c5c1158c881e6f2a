/* What the file that a traced process has just started to run says about itself. */
#ifndef RECBENCH_PROGRAM_TRACER_EXECUTABLE_H
#define RECBENCH_PROGRAM_TRACER_EXECUTABLE_H

#include "program/tracer/launch.h"

#include <sys/types.h>

/* Adds its compiler to the report, and notes if it would have had privileges without the tracer.
 * Returns whether its runtime checks its own stacks. */
bool note_executable(pid_t process, struct tracer_report *report);

#endif
