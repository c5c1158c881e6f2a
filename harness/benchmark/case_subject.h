/* A case as a subject. `eval`, `stack`, `growth` and `threshold` all run it through here, so they
 * agree to the last n. Every value is checked, against the reference or the other strategies. */
#ifndef RECBENCH_BENCHMARK_CASE_SUBJECT_H
#define RECBENCH_BENCHMARK_CASE_SUBJECT_H

#include "benchmark/catalog.h"
#include "benchmark/worker_link.h"
#include "depth/subject.h"

struct case_subject {
    struct subject subject;
    const struct catalog *catalog;
    const struct built_case *item;
    struct worker shared; /* holds every strategy of the function */
    struct worker own,
        page_touching; /* their paths are NULL unless scripts/kit/cases.mk saw a need for them */
};

/* It is freed by its `close`. */
struct case_subject *case_open(const struct catalog *catalog, const struct built_case *item);

/* Turns to another case of the same function and build, without starting their worker again. */
void case_switch(struct case_subject *subject, const struct built_case *item);

/* A job that calls the case once. */
struct job job_for(const struct built_case *item, unsigned long n, struct limits limits);

/* For a job that prints a value or a trace. It does not look for the peak. The caller frees
 * `output`, which like `outcome` may be NULL. */
struct observation case_call(struct case_subject *subject, struct job job, struct outcome *outcome,
                             struct bytes *output);

struct observation observation_of(const struct job *job, const struct outcome *outcome);

/* How large the function says that its result would be, or 0. */
double case_result_bytes(const struct built_case *item, unsigned long n);

#endif
