/* The regression gate: what changed between two documents, and whether that fails it.
 * docs/ci-gate.md gives the rules, and docs/results-format.md the shape of the answer. */
#ifndef RECBENCH_COMPARE_H
#define RECBENCH_COMPARE_H

#include <jansson.h>

/* Both documents come from document_load. Returns NULL if they have no result in common. */
json_t *compare_documents(const json_t *old_document, const json_t *new_document,
                          double tolerance_percent);

#endif
