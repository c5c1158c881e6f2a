/* What a reader should know beside a verdict. Each warning is made once and stored in the record,
 * and both the table and the report print it from there. */
#ifndef RECBENCH_RESULTS_WARNINGS_H
#define RECBENCH_RESULTS_WARNINGS_H

#include "results/record.h"

/* Both take a threshold. The first adds the warnings that follow from its other fields. */
void add_warnings(struct record *record);

void add_warning(struct record *record, const char *warning);

#endif
