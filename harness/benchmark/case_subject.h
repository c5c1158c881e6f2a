/* A case as a subject. `eval`, `stack`, `growth` and `threshold` all run a case through this
 * module, so they agree on exactly which n overflows. Every value is checked, against the
 * function's reference implementation or else against its other strategies. */
#ifndef RECBENCH_BENCHMARK_CASE_SUBJECT_H
#define RECBENCH_BENCHMARK_CASE_SUBJECT_H

#include "benchmark/catalog.h"
#include "benchmark/worker_link.h"
#include "depth/subject.h"

struct case_subject {
    struct subject subject; /* comes first, so that a pointer to it is a pointer to the whole */
    const struct catalog *catalog;
    const struct built_case *item;

    /* The worker that holds every strategy of the function. */
    struct worker shared;

    /* scripts/kit/cases.mk builds the next two only where they are needed. The path of one that was
     * not built is NULL. */

    /* A worker that holds this case alone, so that it is spared the thread-local data and the
     * constructors of other strategies. */
    struct worker own;
    /* A worker in which the case touches every page of every frame. It shows up a large frame that
     * is reserved but never written. */
    struct worker page_touching;
};

/* The caller frees the result by calling its `subject.close`. */
struct case_subject *case_open(const struct catalog *catalog, const struct built_case *item);

/* Changes to another case of the same function and build. The shared worker keeps running. */
void case_switch(struct case_subject *subject, const struct built_case *item);

/* A job that calls the case once. */
struct job job_for(const struct built_case *item, unsigned long n, struct limits limits);

/* Does one job, such as printing a value or a call trace, and checks the value. Unlike
 * `subject.run`, it does not repeat the job to get an exact peak.
 *
 * `outcome` gets the worker's own answer, before any check. `output` gets what the job wrote to its
 * file, and the caller frees its data. Either may be NULL. */
struct observation case_call(struct case_subject *subject, struct job job, struct outcome *outcome,
                             struct bytes *output);

/* Restates a worker's outcome in the terms that all subjects share. */
struct observation observation_of(const struct job *job, const struct outcome *outcome);

/* How many bytes the function's spec says that its result at n takes, or 0 if it does not say. */
double case_result_bytes(const struct built_case *item, unsigned long n);

#endif
