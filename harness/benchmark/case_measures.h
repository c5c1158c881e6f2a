/* The measures that only a case has, since they look inside its worker. single_run.c defines the
 * first two, and tutorial.c the others. */
#ifndef RECBENCH_BENCHMARK_CASE_MEASURES_H
#define RECBENCH_BENCHMARK_CASE_MEASURES_H

#include "benchmark/case_subject.h"

/* The case's value at n. With `show_streams`, whatever the case prints goes to stderr. */
struct record measure_value(const struct catalog *catalog, const struct built_case *item,
                            unsigned long n, struct limits limits, bool show_streams);

/* How many instructions one call executes. `counter` is the shared worker of the case's function
 * and build, under Callgrind. It is slow to start, so the caller keeps it for several cases. */
struct record measure_instructions(const struct catalog *catalog, const struct built_case *item,
                                   unsigned long n, struct limits limits, struct worker *counter);

/* Each of these appends one record, or none if there is nothing to show. */
void measure_call_trace(const struct catalog *catalog, const struct built_case *item,
                        unsigned long n, struct limits limits, struct records *records);
void measure_machine_code(const struct built_case *item, struct records *records);

#endif
