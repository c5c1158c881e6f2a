/* A real program, as the oracle of a search for shapes. Open it, call try_sample for each sample,
 * and then call prepare_for_search. */
#ifndef RECBENCH_PROGRAM_EXPLORE_PROGRAM_ORACLE_H
#define RECBENCH_PROGRAM_EXPLORE_PROGRAM_ORACLE_H

#include "program/explore/find_shapes.h"
#include "program/run_once.h"
#include "results/record.h"

struct program_oracle {
    struct oracle oracle;   /* first, so that a pointer to it is a pointer to the whole */
    struct program program; /* with no input */
    struct limits limits;
    struct names environment;
    const char *_Atomic problem; /* why a run could not be made, once that has happened */

    /* These are learnt from the samples. */
    size_t reserve; /* the bytes of stack that are gone before the program's first frame */
    double slowest_sample_seconds;
    bool uses_stderr_normally; /* it prints there even for a sample that it accepts */
};

/* The caller releases the oracle with program_oracle_close. */
void program_oracle_open(struct program_oracle *oracle, const struct program *program,
                         struct limits limits, unsigned long most_runs);
void program_oracle_close(struct program_oracle *oracle);

/* Runs a sample as it is, and sets its trial. Returns why the sample is of no use, or NULL. If it
 * overflows, `crash` gets the record of that. */
const char *try_sample(struct program_oracle *oracle, struct sample *sample, struct record *crash);

/* Finds out how the program shows that it rejects an input, if it does at all. */
void prepare_for_search(struct program_oracle *oracle, struct samples samples);

/* Returns the program, with the shape as its input and the sample as what that input is like. */
struct program program_given(struct program program, struct input input);

/* The call sites of a cycle of frames. */
struct sites sites_in(struct cycle cycle);

#endif
