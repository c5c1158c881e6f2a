/* Reads what the report needs from the file that a traced process has just started to run. */
#ifndef RECBENCH_PROGRAM_TRACER_EXECUTABLE_H
#define RECBENCH_PROGRAM_TRACER_EXECUTABLE_H

#include "program/tracer/launch.h"

#include <sys/types.h>

/* Adds to the report the file's compilers, its runtime, and whether tracing has taken privileges
 * from it. Returns whether its runtime checks its own stacks. */
bool note_executable(pid_t process, struct tracer_report *report);

#endif
