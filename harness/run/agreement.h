/* Checks a value of a function that has no reference, by asking its other strategies. */
#ifndef RECBENCH_AGREEMENT_H
#define RECBENCH_AGREEMENT_H

#include "impl.h"
#include "run/job.h"

/* Makes the outcome `wrong-value` unless most strategies that finish at n give its value. Of two
 * that differ, both are wrong: nothing says which to believe. */
void agreement_check(const struct implementation *item, unsigned long n, struct limits limits,
                     struct outcome *outcome);

#endif
