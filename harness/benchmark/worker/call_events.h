/* Records the events of a call trace, which the traced copy of a strategy reports through the
 * macros of impl.h. benchmark/call_trace.c reads what is written here. */
#ifndef RECBENCH_BENCHMARK_WORKER_CALL_EVENTS_H
#define RECBENCH_BENCHMARK_WORKER_CALL_EVENTS_H

#include "benchmark/job.h"

/* From now on every event is counted in the outcome, and the first `call_trace_lines` events are
 * also written to the job's file. */
void call_events_record(const struct job *job, struct outcome *outcome);

#endif
