/* The verdict on one stack, from the runs that were made on it. The judgement makes no runs, and it
 * is safe only if the runs meet every rule in depth/safety.h. */
#ifndef RECBENCH_DEPTH_VERDICT_H
#define RECBENCH_DEPTH_VERDICT_H

#include "depth/findings.h"

struct record judge_threshold(struct case_name name, const struct findings *findings);

#endif
