/* Every run that has been made of one subject, so that no measure pays for a run twice, and so that
 * each can be checked against what the others saw. */
#ifndef RECBENCH_DEPTH_RUN_HISTORY_H
#define RECBENCH_DEPTH_RUN_HISTORY_H

#include "depth/subject.h"

struct run_history {
    struct subject *subject;  /* borrowed */
    const char *subject_text; /* its name, for progress messages */
    struct limits limits;
    struct observations ordinary_runs;  /* on any stack */
    struct observations flat_heap_runs; /* with an allocator of constant depth */
    bool always_scans, always_damages;  /* see depth/confirmation.h */
    const char *problem;                /* why a run could not be made, once that has happened */
};

struct run_history run_history_start(struct subject *subject, struct limits limits);

/* The subject stays open. */
void run_history_free(struct run_history *history);

/* Makes a new run unless an earlier one stands for it. The request needs only its n, its stack and
 * its flags.
 */
struct observation run_or_reuse(struct run_history *history, struct run_request request);

/* Always makes a new run. */
struct observation run_afresh(struct run_history *history, struct run_request request);

/* The stack on which growth is measured: a class must not depend on a small --stack. */
size_t roomy_stack(const struct run_history *history);

static inline struct run_request run_request_at(unsigned long n, size_t stack_bytes) {
    return (struct run_request){n, .limits.stack_bytes = stack_bytes};
}

#endif
