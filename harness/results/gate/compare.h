/* The regression gate finds what changed between two documents, and whether that fails it.
 * docs/ci-gate.md gives the rules. */
#ifndef RECBENCH_RESULTS_GATE_COMPARE_H
#define RECBENCH_RESULTS_GATE_COMPARE_H

#include "results/document.h"
#include "results/gate/comparison.h"

/* The records of both documents must be sorted. The changes point to those records, so the
 * documents must outlive the comparison. The caller frees `changes.items`. */
struct comparison compare_documents(const struct document *old, const struct document *new,
                                    double tolerance_percent);

/* Two checkouts may spell one --generate command differently. If each document has only one case,
 * and its input is generated, the old records take the new command so that they are compared. */
void match_lone_generators(struct document *old, const struct document *new);

#endif
