/* One run of a program: its input is written and it is traced, in a process of their own. */
#ifndef RECBENCH_PROGRAM_TRACER_EXECUTION_H
#define RECBENCH_PROGRAM_TRACER_EXECUTION_H

#include "program/program.h"
#include "program/tracer/input.h"

struct execution {
    const struct program *program;
    const char *const *environment;
    struct run_request request;
    enum damage damage;
    bool watches_input;  /* to see whether it is read */
    const char *save_as; /* writes the input to this new file, and runs nothing */
};

struct execution_result {
    struct tracer_report report;
    bool lacks_input, has_read_input;
    /* If the request asked for one and it has frames; else NULL. The caller frees one with no
     * names.
     */
    const struct backtrace *backtrace;
};

/* The memory through which the tracer's process hands its result back. */
struct shared_result {
    struct execution_result result;
    struct backtrace backtrace;
};

/* The work of the tracer's process. It takes a struct execution, and fills in a struct
 * shared_result that starts as zeros. */
void execute_in_tracer(const void *execution, void *shared_result);

#endif
