/* Messages for a program that cannot be measured as it was given. Each is permanent, and quotes
 * what the program wrote to stderr in the run that `report` describes. */
#ifndef RECBENCH_PROGRAM_SETUP_PROBLEMS_H
#define RECBENCH_PROGRAM_SETUP_PROBLEMS_H

#include "program/program.h"
#include "program/tracer/launch.h"

/* The program rejected n = 1. */
const char *first_rejection_problem(const struct program *program,
                                    const struct tracer_report *report);

/* The program finished without reading its input. */
const char *unread_input_problem(const struct program *program, const struct tracer_report *report);

/* The program completed, but a shell that it started could not find a command. */
const char *missing_command_problem(const struct program *program,
                                    const struct tracer_report *report);

#endif
