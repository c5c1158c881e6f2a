/* Reads one record of a results document. */
#ifndef RECBENCH_RESULTS_JSON_READ_RECORD_H
#define RECBENCH_RESULTS_JSON_READ_RECORD_H

#include "results/document.h"

#include <jansson.h>

/* Migrates the record and adds it to the document, whose context must have been read. Returns what
 * is wrong with the object, or NULL. */
const char *read_record(const json_t *object, int format, struct document *document);

#endif
