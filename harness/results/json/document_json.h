/* Results documents and comparisons as JSON: docs/results-format.md. */
#ifndef RECBENCH_RESULTS_JSON_DOCUMENT_JSON_H
#define RECBENCH_RESULTS_JSON_DOCUMENT_JSON_H

#include "results/document.h"
#include "results/gate/check_result.h"

#include <stdio.h>

enum { RESULTS_FORMAT = 4, LARGEST_DOCUMENT_BYTES = 32 << 20 };

/* Sorts the records, and prints one on each line, so that two documents diff well. */
void document_print(FILE *stream, const struct document *document);

/* Reads any released format, and sorts the records. Returns what is wrong with the text, in one
 * line, or NULL. */
const char *document_parse(const char *text, size_t length, struct document *document);

/* Whether recbench wrote this text, even if it has since been damaged, as by a merge conflict. */
bool looks_like_a_document(const char *text, size_t length);

void comparison_print(FILE *stream, const struct comparison *comparison);
void check_print(FILE *stream, const struct check *check);

#endif
