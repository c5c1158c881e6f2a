/* Brings a record of an older format up to date. It claims no run that was not made. */
#ifndef RECBENCH_RESULTS_JSON_MIGRATION_H
#define RECBENCH_RESULTS_JSON_MIGRATION_H

#include "results/document.h"

#include <jansson.h>

/* `object` is what the record was read from. */
void migrate_record(struct record *record, const json_t *object, int format,
                    const struct context *context);

#endif
