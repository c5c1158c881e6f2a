/* Brings results of older formats up to date, and claims no run that was not made. All that
 * recbench knows about its older releases is in this module. `format` is always the format of the
 * document that is being read, and may be the current one. */
#ifndef RECBENCH_RESULTS_JSON_MIGRATION_H
#define RECBENCH_RESULTS_JSON_MIGRATION_H

#include "results/document.h"

#include <jansson.h>

/* Returns false for a field that a record must have, but that this format did not have yet. */
bool format_has_field(int format, const char *name);

/* Call this first. A document that was converted earlier needs it too, because the context's
 * `older_method` and `older_search` are never stored. */
void migrate_context(struct context *context, int format);

/* Call this for each record. `object` is the JSON that the record was read from. */
void migrate_record(struct record *record, const json_t *object, int format,
                    const struct context *context);

/* Call this last, with all the records of the document. */
void migrate_records(struct records records, int format);

#endif
