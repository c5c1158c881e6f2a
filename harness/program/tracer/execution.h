/* One run of a program: its input is written and it is traced, in a process of their own. */
#ifndef RECBENCH_PROGRAM_RUN_H
#define RECBENCH_PROGRAM_RUN_H

#include "program/program.h"

struct run_request {
    const struct program *program;
    const char *const *environment;
    struct probe probe;
    enum damage damage;
    bool watches_input;  /* to see whether it is read */
    const char *save_as; /* writes the input to this new file, and runs nothing */
};

struct run_result {
    struct trace_report report;
    bool lacks_input, has_read_input;
    /* If the probe asked for one and it has frames; else NULL. The caller frees one with no names.
     */
    const struct backtrace *backtrace;
};

/* A failure of the system is a report that ends with TRACE_FAILED. */
struct run_result run_once(const struct run_request *request);

#endif
