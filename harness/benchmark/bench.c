#include "benchmark/bench.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/thread_pool.h"
#include "benchmark/case_measures.h"
#include "benchmark/timing/timer.h"

#include <stdlib.h>

struct bench {
    const struct catalog *catalog;
    struct limits limits;
    struct plan plan;
    struct records *results; /* one list for each task that is done side by side */
};

static void take_depth(const struct bench *bench, const struct task *task,
                       struct records *records) {
    struct answer answer = answer_case_query(bench->catalog, task->item, &task->query);
    *records = answer.records;
    records->items[0].problem = answer.problem;
}

static void take_instructions(const struct bench *bench, const struct task *task,
                              struct records *records) {
    struct worker counter = worker_at(shared_worker_path(task->cases.items[0]), WORKER_FOR_COUNTS);
    for (size_t i = 0; i < task->cases.count; i++) {
        const struct built_case *item = task->cases.items[i];
        /* If a limit refuses the usual size, the cost of a level is taken from a smaller one. */
        bool is_refused = true;
        for (size_t s = item->function->sizes.count; s-- > 0 && is_refused;) {
            unsigned long n = item->function->sizes.items[s];
            if (n > task->n || n > largest_feasible_n(item))
                continue;
            APPEND(*records,
                   measure_instructions(bench->catalog, item, n, bench->limits, &counter));
            is_refused = records->items[records->count - 1].status == STATUS_REFUSED;
        }
    }
    worker_close(&counter);
}

static void take_showcase(const struct bench *bench, const struct task *task,
                          struct records *records) {
    for (size_t i = 0; i < task->cases.count; i++) {
        if (task->n > largest_feasible_n(task->cases.items[i]))
            continue;
        struct record record =
            measure_value(bench->catalog, task->cases.items[i], task->n, bench->limits, false);
        if (record.status == STATUS_OK || is_fault(record.status)) {
            APPEND(*records, record);
            return;
        }
    }
}

static void take_tutorial(const struct bench *bench, const struct task *task,
                          struct records *records) {
    /* The machine code is of the first strategy whose stack depends on the optimiser. */
    const char *shown = NULL;
    for (size_t i = 0; i < task->cases.count; i++) {
        const struct built_case *item = task->cases.items[i];
        if (item->has_call_trace)
            measure_call_trace(bench->catalog, item, task->n, bench->limits, records);
        if (!shown && item->declared_growth == DECLARED_CONSTANT_IF_OPTIMISED)
            shown = item->name.strategy;
        if (same_text(shown, item->name.strategy))
            measure_machine_code(item, records);
    }
}

static void perform_side_by_side(void *context, size_t position) {
    struct bench *bench = context;
    struct records *records = &bench->results[position];
    *records = (struct records){0};
    const struct task *task = &bench->plan.side_by_side.items[position];
    if (task->kind == TASK_DEPTH)
        take_depth(bench, task, records);
    else if (task->kind == TASK_INSTRUCTIONS)
        take_instructions(bench, task, records);
    else if (task->kind == TASK_TUTORIAL)
        take_tutorial(bench, task, records);
    else
        take_showcase(bench, task, records);
    progress_add(1);
}

static bool timed_out_below(struct records records, struct case_name name, unsigned long n) {
    for (const struct record *each = records.items; each < records.items + records.count; each++)
        if (each->status == STATUS_TIMEOUT && each->n < n && case_order(each->name, name) == 0)
            return true;
    return false;
}

static void take_time(const struct bench *bench, const struct task *task, struct records *records) {
    struct cases group = {0};
    for (size_t i = 0; i < task->cases.count; i++)
        if (!timed_out_below(*records, task->cases.items[i]->name, task->n + 1))
            APPEND(group, task->cases.items[i]);
    measure_time(bench->catalog, group,
                 (struct timing_request){.reference_strategy =
                                             task->cases.items[0]->function->reference_strategy,
                                         .n = task->n,
                                         .limits = bench->limits,
                                         .is_cold = task->kind == TASK_COLD_TIME,
                                         .seconds_per_case = task->seconds_per_case,
                                         .spare_time = task->spare_time},
                 records);
    cases_free(&group);
}

/* A guess: starting the processes, the rounds, and as much again for warming up and checking. */
static double seconds_to_time(const struct task *task) {
    return 0.04 + (double)task->cases.count * (0.005 + 2 * task->seconds_per_case);
}

struct records bench(const struct catalog *catalog, struct cases cases, enum bench_kind kind,
                     struct limits limits, bool counts_instructions) {
    struct plan plan = plan_bench(catalog, cases, kind, limits, counts_instructions);
    struct bench bench = {catalog, limits, plan,
                          resize(NULL, plan.side_by_side.count, sizeof *bench.results)};
    struct records records = {0};
    struct tasks alone = bench.plan.alone;
    double timing_seconds = 0;
    for (size_t i = 0; i < alone.count; i++)
        timing_seconds += seconds_to_time(&alone.items[i]);

    progress_begin_stage("stack, growth and thresholds", (double)bench.plan.side_by_side.count,
                         timing_seconds);
    pool_run((struct pool_work){perform_side_by_side, &bench, plan.side_by_side.count, true},
             limits);
    for (size_t i = 0; i < bench.plan.side_by_side.count; i++) {
        APPEND_ALL(records, bench.results[i]);
        free(bench.results[i].items);
    }
    free(bench.results);
    progress_begin_stage("times", timing_seconds, 0);
    for (size_t i = 0; i < alone.count; i++) {
        take_time(&bench, &alone.items[i], &records);
        progress_add(seconds_to_time(&alone.items[i]));
    }
    plan_free(&bench.plan);
    return records;
}
