/* A history holds every run that has been made of one subject. It saves a measure from paying for a
 * run twice, and lets each measure be checked against what the others saw. */
#ifndef RECBENCH_DEPTH_RUN_HISTORY_H
#define RECBENCH_DEPTH_RUN_HISTORY_H

#include "depth/subject.h"

struct run_history {
    struct subject *subject;  /* borrowed */
    const char *subject_text; /* its name, for progress messages */
    struct limits limits;
    struct observations ordinary_runs;  /* on any stack */
    struct observations flat_heap_runs; /* with an allocator of constant depth */
    /* These are set once a run has shown a hidden stack, or a silent refusal. Every later run then
     * scans memory, or tries damaged input. */
    bool always_scans, always_damages;
    const char *problem; /* why a run could not be made, once that has happened */
};

struct run_history run_history_start(struct subject *subject, struct limits limits);

/* Frees the lists of runs. The subject stays open. */
void run_history_free(struct run_history *history);

/* Makes a new run, unless an earlier one at the same n shows what it would do. The request needs
 * only its n, its stack and its flags: the history supplies the other limits. */
struct observation run_or_reuse(struct run_history *history, struct run_request request);

/* Always makes a new run. */
struct observation run_afresh(struct run_history *history, struct run_request request);

/* The size of the roomy stack, on which growth is measured. It is large whatever --stack says,
 * because a class must not depend on that. */
size_t roomy_stack(const struct run_history *history);

static inline struct run_request run_request_at(unsigned long n, size_t stack_bytes) {
    return (struct run_request){.n = n, .limits.stack_bytes = stack_bytes};
}

#endif
