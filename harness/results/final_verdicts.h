/* The last judgements on thresholds, which are made once a whole set of records is known. Every
 * command passes its records through here before it prints, compares or saves them, so that the
 * terminal and the report need only show what is stored. */
#ifndef RECBENCH_RESULTS_FINAL_VERDICTS_H
#define RECBENCH_RESULTS_FINAL_VERDICTS_H

#include "results/record.h"

/* Changes the thresholds among the records in three ways:
 *
 * - A case that gave a wrong value or crashed in any record loses its safe verdicts and its
 *   recommended limits.
 * - `or_sooner` is set where a smaller n than `overflows_at` may overflow too.
 * - `safe_limit_in_every_build` is set where several builds of one strategy allow such a limit.
 *
 * The records keep their order. The function may be called again after records have been added or
 * replaced, but it never gives back a verdict or a limit that it took away. */
void finalise_verdicts(struct records records);

/* Whether a threshold has the warning that an overflow gains when its case has a fault. */
bool has_fault_warning(const struct record *record);

#endif
