/* Brings results of older formats up to date. It claims no run that was not made. All that recbench
 * knows about its older releases is here. */
#ifndef RECBENCH_RESULTS_JSON_MIGRATION_H
#define RECBENCH_RESULTS_JSON_MIGRATION_H

#include "results/document.h"

#include <jansson.h>

/* False for a field that a record must have, but that this format did not have yet. */
bool format_has_field(int format, const char *name);

/* Call this first. It also serves a document that was converted earlier. */
void migrate_context(struct context *context, int format);

/* `object` is what the record was read from. */
void migrate_record(struct record *record, const json_t *object, int format,
                    const struct context *context);

/* Call this last, with all the records of the document. */
void migrate_records(struct records records, int format);

#endif
