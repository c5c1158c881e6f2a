/* Reads and prints results documents, and prints comparisons, as docs/results-format.md describes
 * them. This is the only header of json/ that other folders include. */
#ifndef RECBENCH_RESULTS_JSON_DOCUMENT_JSON_H
#define RECBENCH_RESULTS_JSON_DOCUMENT_JSON_H

#include "results/document.h"
#include "results/gate/check_result.h"

#include <stdio.h>

/* The format that is written. Every earlier one is read through migration.h. */
enum { RESULTS_FORMAT = 4 };

/* A larger file is refused, because parsing takes many times a file's size in memory. */
enum { LARGEST_DOCUMENT_BYTES = 32 << 20 };

/* Sorts the document's records in place, and prints one on each line, so that a diff of two
 * documents is easy to read. */
void document_print(FILE *stream, const struct document *document);

/* Reads any released format, and sorts the records. Returns NULL, and the caller then frees the
 * document with document_free. Otherwise it returns one line on what is wrong with the text, and
 * leaves the document empty. */
const char *document_parse(const char *text, size_t length, struct document *document);

/* Returns whether recbench wrote this text, even if it has since been damaged, as by a merge
 * conflict. */
bool looks_like_a_document(const char *text, size_t length);

void comparison_print(FILE *stream, const struct comparison *comparison);
void check_print(FILE *stream, const struct check *check);

#endif
