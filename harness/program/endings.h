/* Decides what the end of a program's run shows. "How a run is judged" in
 * docs/checker/reference.md gives the rules.
 *
 * A refusal is a run in which the program stops at its depth limit. A doubt is a reason not to call
 * a program safe, however the run ended. */
#ifndef RECBENCH_PROGRAM_ENDINGS_H
#define RECBENCH_PROGRAM_ENDINGS_H

#include "program/run_once.h"

/* What a program does even at n = 1. Seeing the same at a larger n says nothing about depth. */
struct normal_behaviour {
    bool handles_a_fault;
    bool is_denied_memory;   /* it may be denied memory any number of times, and may say so */
    size_t memory_denials;   /* how many times it is denied memory */
    bool speaks_of_memory;   /* it prints words for a lack of memory */
    bool speaks_of_overflow; /* it prints words for an overflow */
};

/* Takes the report of the run at n = 1. */
struct normal_behaviour normal_behaviour_in(const struct tracer_report *report);

/* The observation's texts are permanent, and it borrows the result's backtrace. */
struct observation observe_program(const struct execution *execution,
                                   const struct execution_result *result,
                                   struct normal_behaviour normal);

/* Makes the run a refusal, although the program printed no --refusal text. At a very small n, the
 * cause is more likely a mistake in the input than a limit, so the run also gets a doubt. */
void infer_refusal(struct observation *run, const struct program *program, const char *cause);

#endif
