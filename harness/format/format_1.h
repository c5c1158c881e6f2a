/* The migration from format 1, which 0.1.0 wrote. It claims no run that 0.1.0 did not make. */
#ifndef RECBENCH_FORMAT_1_H
#define RECBENCH_FORMAT_1_H

#include "model/document.h"

#include <jansson.h>

/* `record` has been read from `object` as if that were format 2. */
void migrate_from_format_1(struct record *record, const json_t *object,
                           const struct context *context);

#endif
