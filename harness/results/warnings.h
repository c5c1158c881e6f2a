/* What a reader should know beside a verdict. Each warning is made once and stored in the record,
 * and both the table and the report print it from there. */
#ifndef RECBENCH_RESULTS_WARNINGS_H
#define RECBENCH_RESULTS_WARNINGS_H

#include "results/record.h"

/* Adds the warnings that follow from a threshold's other fields. Call it once for each record. */
void derive_warnings(struct record *record);

/* Adds one warning to a threshold. The text must be permanent. If the record already has
 * MOST_WARNINGS, the text replaces the last of them. */
void add_warning(struct record *record, const char *warning);

#endif
