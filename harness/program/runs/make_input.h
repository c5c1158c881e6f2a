/* Makes the input of an execution: writes it, and damages it if the request `tries_damage`. */
#ifndef RECBENCH_PROGRAM_RUNS_MAKE_INPUT_H
#define RECBENCH_PROGRAM_RUNS_MAKE_INPUT_H

#include "program/execution.h"

struct made_input {
    bool is_made;
    struct tracer_report report;       /* has the `problem` if the input is not made */
    bool ignored_bytes[UCHAR_MAX + 1]; /* as input_damage sets them, if the request tries damage */
};

/* Writes to an empty file, which the caller closes. */
struct made_input make_input(const struct execution *execution, int file);

/* Writes to the execution's `save_as`, which must not exist yet. On failure it leaves no file. */
struct made_input make_saved_input(const struct execution *execution);

#endif
