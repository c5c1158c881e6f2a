/* The regression gate: what changed between two documents, and whether that fails it.
 * docs/ci-gate.md gives the rules. */
#ifndef RECBENCH_RESULTS_GATE_COMPARE_H
#define RECBENCH_RESULTS_GATE_COMPARE_H

#include "results/document.h"
#include "results/gate/comparison.h"

/* The records of both must be sorted. The answer points into them; its caller frees `changes`. */
struct comparison compare_documents(const struct document *old, const struct document *new,
                                    double tolerance_percent);

/* Two checkouts may spell one --generate command differently. If each document has only one, the
 * old records take the new one, so that they are compared. */
void match_lone_generators(struct document *old, const struct document *new);

#endif
