/* One run of a program under Callgrind. It is made like any other run, with the same private folder
 * and the same limit on writes. A run under the tracer comes first, to learn how the program should
 * end and which files it executes. */
#ifndef RECBENCH_PROGRAM_COUNT_COUNTED_RUN_H
#define RECBENCH_PROGRAM_COUNT_COUNTED_RUN_H

#include "program/count/callgrind.h"
#include "program/program.h"

/* What all the counted runs share. Any thread may use it. */
struct counter {
    struct callgrind callgrind;
    const char *problem; /* why Callgrind cannot be used, or NULL */
    struct symbols symbols;
    struct names environment;
};

void counter_open(struct counter *counter);
void counter_close(struct counter *counter);

/* Release it with counted_run_free. Its texts are permanent. */
struct counted_run {
    struct profile profile;
    const char *problem;   /* why the profile may lack some of the run's calls, or NULL */
    struct names left_out; /* a phrase for each program that cannot be counted */
    /* These describe the run under the tracer. */
    bool overflowed, timed_out;
    double seconds;
};

/* The limits are those of the run under the tracer. The run under Callgrind gets more. */
struct counted_run count_run(struct counter *counter, const struct program *program,
                             unsigned long n, struct limits limits);

void counted_run_free(struct counted_run *run);

#endif
