/* Carries out the tasks that plan.c chose. Those that no clock affects run first, on all cores. The
 * timings follow one at a time, because any other work would disturb them. */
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
    /* One list for each task in plan.side_by_side, so that the threads need no lock. */
    struct records *task_records;
};

/* ---- The tasks that run side by side. Each function adds to `records`, which starts empty. */

static void perform_depth(const struct bench *bench, const struct task *task,
                          struct records *records) {
    struct answer answer = answer_case_query(bench->catalog, task->item, &task->query);
    *records = answer.records;
    /* A bench returns only records, so the first one carries the problem. The query asks for the
     * growth, so there is always at least that record. */
    records->items[0].problem = answer.problem;
}

/* Counts at the largest of the function's sizes that is at most `largest_n`. If the case stops at
 * its depth limit there, smaller sizes are tried too, so that its cost per level is still known. */
static void count_instructions_of_case(const struct bench *bench, const struct built_case *item,
                                       unsigned long largest_n, struct worker *counter,
                                       struct records *records) {
    struct sizes sizes = item->function->sizes;
    for (size_t untried = sizes.count; untried > 0; untried--) {
        unsigned long n = sizes.items[untried - 1];
        if (n > largest_n || n > largest_feasible_n(item))
            continue;
        struct record record =
            measure_instructions(bench->catalog, item, n, bench->limits, counter);
        APPEND(*records, record);
        if (record.status != STATUS_REFUSED)
            return;
    }
}

static void perform_instructions(const struct bench *bench, const struct task *task,
                                 struct records *records) {
    struct worker counter = worker_at(shared_worker_path(task->cases.items[0]), WORKER_FOR_COUNTS);
    for (size_t i = 0; i < task->cases.count; i++)
        count_instructions_of_case(bench, task->cases.items[i], task->n, &counter, records);
    worker_close(&counter);
}

/* Keeps the value from the first case that can compute it. A wrong value or a crash is kept
 * instead, if it comes first, because a fault must be reported. */
static void perform_showcase(const struct bench *bench, const struct task *task,
                             struct records *records) {
    const bool show_streams = false;
    for (size_t i = 0; i < task->cases.count; i++) {
        const struct built_case *item = task->cases.items[i];
        if (task->n > largest_feasible_n(item))
            continue;
        struct record record =
            measure_value(bench->catalog, item, task->n, bench->limits, show_streams);
        if (record.status == STATUS_OK || is_fault(record.status)) {
            APPEND(*records, record);
            return;
        }
    }
}

/* The tutorial shows every call trace, but the machine code of only one strategy, in each build.
 * That strategy is the first one whose stack use depends on the optimiser. */
static void perform_tutorial(const struct bench *bench, const struct task *task,
                             struct records *records) {
    const char *shown_strategy = NULL;
    for (size_t i = 0; i < task->cases.count; i++) {
        const struct built_case *item = task->cases.items[i];
        if (item->has_call_trace)
            measure_call_trace(bench->catalog, item, task->n, bench->limits, records);
        if (!shown_strategy && item->declared_growth == DECLARED_CONSTANT_IF_OPTIMISED)
            shown_strategy = item->name.strategy;
        if (same_text(shown_strategy, item->name.strategy))
            measure_machine_code(item, records);
    }
}

/* The thread pool calls this once for each position in plan.side_by_side. */
static void perform_side_by_side_task(void *context, size_t position) {
    struct bench *bench = context;
    const struct task *task = &bench->plan.side_by_side.items[position];
    struct records *records = &bench->task_records[position];
    *records = (struct records){0};
    if (task->kind == TASK_DEPTH)
        perform_depth(bench, task, records);
    else if (task->kind == TASK_INSTRUCTIONS)
        perform_instructions(bench, task, records);
    else if (task->kind == TASK_TUTORIAL)
        perform_tutorial(bench, task, records);
    else
        perform_showcase(bench, task, records);
    progress_add(1);
}

/* Adds the records in the order of the plan, whichever task finished first. */
static void perform_all_side_by_side(struct bench *bench, struct records *records) {
    size_t task_count = bench->plan.side_by_side.count;
    bench->task_records = resize(NULL, task_count, sizeof *bench->task_records);
    struct pool_work work = {.perform = perform_side_by_side_task,
                             .context = bench,
                             .tasks = task_count,
                             .keeps_to_cores = true};
    pool_run(work, bench->limits);

    for (size_t i = 0; i < task_count; i++) {
        APPEND_ALL(*records, bench->task_records[i]);
        free(bench->task_records[i].items);
    }
    free(bench->task_records);
}

/* ---- The timings */

/* A growth or a threshold has NONE as its n, which is above every n, so it never counts here. */
static bool has_timed_out_by(struct records records, struct case_name name, unsigned long n) {
    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        if (record->status == STATUS_TIMEOUT && record->n <= n &&
            case_order(record->name, name) == 0)
            return true;
    }
    return false;
}

/* `records` holds all that has been measured so far. A case that ran out of time at this n or a
 * smaller one would only do so again, so it is left out. */
static void perform_timing(const struct bench *bench, const struct task *task,
                           struct records *records) {
    struct cases timed = {0};
    for (size_t i = 0; i < task->cases.count; i++)
        if (!has_timed_out_by(*records, task->cases.items[i]->name, task->n))
            APPEND(timed, task->cases.items[i]);

    const struct function *function = task->cases.items[0]->function;
    struct timing_request request = {.reference_strategy = function->reference_strategy,
                                     .n = task->n,
                                     .limits = bench->limits,
                                     .is_cold = task->kind == TASK_COLD_TIME,
                                     .seconds_per_case = task->seconds_per_case,
                                     .spare_time = task->spare_time};
    measure_time(bench->catalog, timed, request, records);
    cases_free(&timed);
}

/* A guess at how long a timing takes. Only the progress messages use it. */
static double expected_seconds(const struct task *timing) {
    const double seconds_to_start_processes = 0.04;
    const double seconds_to_set_up_case = 0.005;
    /* Warming a case up and checking its values take about as long as sampling it. */
    double seconds_per_case = seconds_to_set_up_case + 2 * timing->seconds_per_case;
    return seconds_to_start_processes + (double)timing->cases.count * seconds_per_case;
}

struct records bench(const struct catalog *catalog, struct cases cases, enum bench_kind kind,
                     struct limits limits, bool counts_instructions) {
    struct bench bench = {.catalog = catalog,
                          .limits = limits,
                          .plan = plan_bench(catalog, cases, kind, limits, counts_instructions)};
    struct tasks timings = bench.plan.alone;
    double timing_seconds = 0;
    for (size_t i = 0; i < timings.count; i++)
        timing_seconds += expected_seconds(&timings.items[i]);

    struct records records = {0};
    progress_begin_stage("stack, growth and thresholds", (double)bench.plan.side_by_side.count,
                         timing_seconds);
    perform_all_side_by_side(&bench, &records);

    const double seconds_after_timings = 0;
    progress_begin_stage("times", timing_seconds, seconds_after_timings);
    for (size_t i = 0; i < timings.count; i++) {
        perform_timing(&bench, &timings.items[i], &records);
        progress_add(expected_seconds(&timings.items[i]));
    }
    plan_free(&bench.plan);
    return records;
}
