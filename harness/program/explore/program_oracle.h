/* A real program, as the oracle of a search for shapes. */
#ifndef RECBENCH_PROGRAM_EXPLORE_PROGRAM_ORACLE_H
#define RECBENCH_PROGRAM_EXPLORE_PROGRAM_ORACLE_H

#include "program/explore/find_shapes.h"
#include "program/run_once.h"
#include "results/record.h"

struct program_oracle {
    struct oracle oracle;
    struct program program; /* with no input */
    struct limits limits;
    struct names environment;
    size_t reserve;
    double slowest_sample;       /* in seconds */
    bool complains;              /* on stderr, even about a sample that it accepts */
    const char *_Atomic problem; /* why a run could not be made, once that has happened */
};

void program_oracle_open(struct program_oracle *oracle, const struct program *program,
                         struct limits limits, unsigned long most_runs);

/* Runs a sample as it is, and sets its trial. Returns why it is of no use, or NULL. If it
 * overflows, `crash` gets the record of that. */
const char *try_sample(struct program_oracle *oracle, struct sample *sample, struct record *crash);

struct sites sites_in(struct cycle cycle);

/* After all the samples. Sets `accepts_anything`, unless the program rejects some damage to one. */
void try_damage(struct program_oracle *oracle, struct samples samples);

#endif
