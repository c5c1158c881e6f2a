/* Makes the input of an execution: writes it, and damages it if the request `tries_damage`. */
#ifndef RECBENCH_PROGRAM_RUNS_MAKE_INPUT_H
#define RECBENCH_PROGRAM_RUNS_MAKE_INPUT_H

#include "program/execution.h"

/* Both return false, with the report's `problem` set, if the input cannot be made. */

/* Writes to an empty file, which the caller closes. If the request tries damage, this also fills in
 * `ignored_bytes`, as input_damage does. */
bool make_input(const struct execution *execution, int file, bool *ignored_bytes,
                struct tracer_report *report);

/* Writes to the execution's `save_as`, which must not exist yet. On failure it leaves no file. */
bool make_saved_input(const struct execution *execution, struct tracer_report *report);

#endif
