/* Writes one finding from the symptoms that share an origin. */
#ifndef RECBENCH_RESULTS_GATE_FINDING_TEXT_H
#define RECBENCH_RESULTS_GATE_FINDING_TEXT_H

#include "results/gate/origin.h"

struct symptom_group {
    struct origin origin;
    struct symptoms symptoms; /* never empty */
};

/* The finding's list of changes is left empty. */
struct finding write_finding(const struct symptom_group *group, struct blames blames,
                             struct context_pair contexts);

#endif
