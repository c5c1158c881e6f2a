/* Reads the context of a results document. */
#ifndef RECBENCH_RESULTS_JSON_READ_CONTEXT_H
#define RECBENCH_RESULTS_JSON_READ_CONTEXT_H

#include "results/document.h"

#include <jansson.h>

/* Fills in an empty context. Returns what is wrong with the object, or NULL. In either case the
 * context owns the lists that were read, and document_free frees them. */
const char *read_context(const json_t *object, struct context *context);

#endif
