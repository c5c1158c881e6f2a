/* The measures that only a case has, since they look inside its worker. */
#ifndef RECBENCH_BENCHMARK_CASE_MEASURES_H
#define RECBENCH_BENCHMARK_CASE_MEASURES_H

#include "benchmark/case_subject.h"

struct record measure_value(const struct catalog *catalog, const struct built_case *item,
                            unsigned long n, struct limits limits, bool show_streams);

/* `counter` is the function's worker for that build, under Callgrind. It is slow to start, so the
 * cases share it. */
struct record measure_instructions(const struct catalog *catalog, const struct built_case *item,
                                   unsigned long n, struct limits limits, struct worker *counter);

/* These append a record only if there is something to show. */
void measure_call_trace(const struct catalog *catalog, const struct built_case *item,
                        unsigned long n, struct limits limits, struct records *records);
void measure_machine_code(const struct built_case *item, struct records *records);

#endif
