/* The origin of a symptom is what its finding names first: a source file if the evidence points to
 * one, and otherwise the case, the build or the program. */
#ifndef RECBENCH_RESULTS_GATE_ORIGIN_H
#define RECBENCH_RESULTS_GATE_ORIGIN_H

#include "results/gate/blame.h"

/* All that an origin points to is permanent. */
struct origin {
    const char *key;     /* symptoms with the same key make one finding */
    const char *subject; /* starts the summary; NULL if the summary is to name the strategies */
    struct names files;  /* as they can be opened */
};

/* `leading` is the leading symptom of a program with one shape on one stack. */
struct origin origin_in_program(const struct symptom *leading);

struct origin origin_in_benchmark(const struct symptom *symptom, struct blames blames,
                                  struct context_pair contexts);

/* Returns the frames of a recursion that the symptom is about. There may be none. */
struct cycle frames_of_symptom(const struct symptom *symptom);

/* Names a strategy without its build, as in "sum naive", or a program with its shape. */
const char *subject_text(struct case_name name);

#endif
