/* The plan of a `bench`: every task, decided from the catalog before anything is run. */
#ifndef RECBENCH_BENCHMARK_PLAN_H
#define RECBENCH_BENCHMARK_PLAN_H

#include "benchmark/case_query.h"

enum bench_kind {
    BENCH_USUAL,
    BENCH_THOROUGH,      /* also the slow thresholds and times that are usually left out */
    BENCH_QUICK,         /* smaller sizes, shorter times, no instruction counts */
    BENCH_DETERMINISTIC, /* only what no clock affects: a baseline file */
};

enum task_kind {
    TASK_DEPTH,        /* stack, thresholds and growth of one case */
    TASK_INSTRUCTIONS, /* of one function's cases in one build */
    TASK_SHOWCASE,     /* the value that the report prints, from the first case that can give it */
    TASK_TUTORIAL,     /* traces and machine code of one function's cases */
    TASK_TIME,         /* of one function's cases in one build, at one n */
    TASK_COLD_TIME,    /* the same, for first calls */
};

struct task {
    enum task_kind kind;
    struct cases cases;
    unsigned long n;                     /* for TASK_INSTRUCTIONS, the largest size to measure */
    const struct built_case *item;       /* for TASK_DEPTH */
    struct query query;                  /* for TASK_DEPTH */
    double seconds_per_case, spare_time; /* as in struct timing_request */
};

struct tasks {
    struct task *items;
    size_t count;
};

struct plan {
    struct tasks side_by_side; /* no clock affects what these measure */
    struct tasks alone;
};

struct plan plan_bench(const struct catalog *catalog, struct cases cases, enum bench_kind kind,
                       struct limits limits, bool counts_instructions);
void plan_free(struct plan *plan);

#endif
