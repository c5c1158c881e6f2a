/* A job that calls one case: prepare, call on a thread of the job's size, then check off it. */
#ifndef RECBENCH_CALL_H
#define RECBENCH_CALL_H

#include "model/job.h"

void call_and_check(const struct job *job, struct outcome *outcome);

#endif
