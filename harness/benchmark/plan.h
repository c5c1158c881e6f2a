/* The plan of a `bench`: every task, decided from the catalogue before anything is run. */
#ifndef RECBENCH_BENCHMARK_PLAN_H
#define RECBENCH_BENCHMARK_PLAN_H

#include "benchmark/case_query.h"

enum bench_kind {
    BENCH_USUAL,
    BENCH_THOROUGH,      /* also the slow thresholds and times that are usually left out */
    BENCH_QUICK,         /* smaller sizes, shorter times, no instruction counts */
    BENCH_DETERMINISTIC, /* only what no clock affects, for a baseline file */
};

enum task_kind {
    TASK_DEPTH,        /* the stack use, thresholds and growth of one case */
    TASK_INSTRUCTIONS, /* the instruction counts of one function's cases in one build */
    TASK_SHOWCASE,     /* the value that the report prints, from the first case that can give it */
    TASK_TUTORIAL,     /* the call traces and machine code of one function's cases */
    TASK_TIME,         /* the times of one function's cases in one build, at one n */
    TASK_COLD_TIME,    /* the same, for first calls */
};

struct task {
    enum task_kind kind;

    /* For every kind but TASK_DEPTH. For TASK_INSTRUCTIONS, n is the largest size to measure. */
    struct cases cases;
    unsigned long n;

    /* For TASK_DEPTH. */
    const struct built_case *item;
    struct query query;

    /* For the two kinds of timing, as in struct timing_request. */
    double seconds_per_case, spare_time;
};

struct tasks {
    struct task *items;
    size_t count;
};

struct plan {
    struct tasks side_by_side; /* these may run at once, since no clock affects what they measure */
    struct tasks alone;        /* the timings, which need the machine to themselves */
};

/* The plan owns the lists in its tasks. The caller passes it to plan_free. */
struct plan plan_bench(const struct catalog *catalog, struct cases cases, enum bench_kind kind,
                       struct limits limits, bool counts_instructions);
void plan_free(struct plan *plan);

#endif
