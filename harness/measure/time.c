/* The time measure. Most of a ratio's error lies between processes, in where their code, heap and
 * stack happen to be. So each of several fresh processes gives one ratio, and the result is the
 * median of those. */
#include "measure/case_measures.h"

#include "analysis/statistics.h"
#include "model/memory.h"

#include <stdlib.h>
#include <string.h>

enum { STATE_CHECKS = 3 };

/* What one process measured: a row for each round, and a column for each case. */
struct rounds {
    double *call_ns;
    size_t count;
};

struct timed_group {
    struct cases cases;
    struct rounds processes[MOST_TIMED_PROCESSES];
    size_t process_count;
};

/* A disturbed clock can make one check say yes, so all of them must. */
static bool is_stateful(struct worker *worker, struct job job) {
    job.kind = JOB_FIRST_CALL;
    for (int check = 0; check < STATE_CHECKS; check++)
        if (!worker_do(worker, &job, (struct bytes){0}).stateful)
            return false;
    return true;
}

/* Alone first, so that a case has the status that `eval` would give it. */
static void try_each_alone(const struct catalog *catalog, struct cases cases, unsigned long n,
                           struct limits limits, struct records *records) {
    struct case_subject *subject = case_open(catalog, cases.items[0]);
    for (size_t i = 0; i < cases.count; i++) {
        case_switch(subject, cases.items[i]);
        struct job job = job_for(cases.items[i], n, limits);
        struct observation run = case_call(subject, job, NULL, NULL);
        struct record record = record_of_run(cases.items[i]->name, MEASURE_TIME, &run);
        record.time.stateful = run.status == STATUS_OK && is_stateful(&subject->shared, job);
        APPEND(*records, record);
    }
    subject->subject.close(&subject->subject);
}

static struct bytes names_for_worker(struct cases cases) {
    struct bytes names = {0};
    FILE *stream = open_memstream(&names.data, &names.length);
    for (size_t i = 0; i < cases.count; i++)
        fprintf(stream, "%s%c", cases.items[i]->name.strategy, '\0');
    fclose(stream);
    return names;
}

static void group_free(struct timed_group *group) {
    for (size_t i = 0; i < MOST_TIMED_PROCESSES; i++)
        free(group->processes[i].call_ns);
    cases_free(&group->cases);
    *group = (struct timed_group){0};
}

/* Stops at the first process that fails, and returns its outcome. */
static struct outcome run_processes(struct timed_group *group, struct job job) {
    struct worker worker = worker_at(shared_worker_path(group->cases.items[0]), WORKER_FOR_TIME);
    struct bytes names = names_for_worker(group->cases);
    struct outcome outcome = {.status = STATUS_OK};
    job.timed_count = group->cases.count;
    for (job.layout = 0; job.layout < group->process_count && outcome.status == STATUS_OK;
         job.layout++) {
        outcome = worker_do(&worker, &job, names);
        struct bytes output = worker_output(&worker);
        group->processes[job.layout] = (struct rounds){
            (double *)output.data, output.length / sizeof(double) / job.timed_count};
        worker_stop(&worker);
    }
    free(names.data);
    worker_close(&worker);
    return outcome;
}

/* A case that fails among the others gets that status, and the rest are timed again. */
static struct timed_group time_together(struct job job, size_t processes, struct cases cases,
                                        struct record *records) {
    for (struct timed_group group = {0};; group_free(&group)) {
        group.process_count = processes;
        for (size_t i = 0; i < cases.count; i++)
            if (records[i].status == STATUS_OK)
                APPEND(group.cases, cases.items[i]);
        if (!group.cases.count)
            return group;
        struct outcome outcome = run_processes(&group, job);
        if (outcome.status == STATUS_OK)
            return group;
        struct observation run = observation_of(&job, &outcome);
        for (size_t i = 0; i < cases.count; i++)
            if (cases.items[i] == group.cases.items[outcome.timed_position % group.cases.count])
                records[i] = record_of_run(cases.items[i]->name, MEASURE_TIME, &run);
    }
}

static size_t column_of(const struct timed_group *group, const char *strategy) {
    for (size_t column = 0; column < group->cases.count; column++)
        if (strcmp(group->cases.items[column]->name.strategy, strategy) == 0)
            return column;
    return NONE;
}

/* Each process's median of one column, or of its ratio to another. */
static void medians_of(const struct timed_group *group, size_t column, size_t divisor,
                       double *medians) {
    for (size_t process = 0; process < group->process_count; process++) {
        struct rounds rounds = group->processes[process];
        double *values = resize(NULL, rounds.count, sizeof *values);
        for (size_t round = 0; round < rounds.count; round++) {
            const double *row = rounds.call_ns + round * group->cases.count;
            values[round] = row[column] / (divisor == NONE ? 1 : row[divisor]);
        }
        medians[process] = median_of(values, rounds.count);
        free(values);
    }
}

/* `divisor` is the baseline's column, or NONE if there is nothing to compare with. */
static void add_figures(struct timing *time, const struct timed_group *group, size_t column,
                        size_t divisor) {
    double times[MOST_TIMED_PROCESSES], ratios[MOST_TIMED_PROCESSES];
    medians_of(group, column, NONE, times);
    time->median_ns = median_of(times, group->process_count);
    time->processes = group->process_count;
    time->samples = 0;
    for (size_t process = 0; process < group->process_count; process++)
        time->samples += group->processes[process].count;
    if (divisor == NONE || time->stateful)
        return;
    medians_of(group, divisor, NONE, times);
    medians_of(group, column, divisor, ratios);
    struct estimate ratio = estimate_ratio(ratios, times, group->process_count);
    time->ratio = ratio.median;
    time->ratio_low = ratio.low;
    time->ratio_high = ratio.high;
    time->ratio_digits = supported_digits(ratio);
    time->equals_baseline = column != divisor && ratio.low <= 1 && 1 <= ratio.high;
}

void measure_time(const struct catalog *catalog, struct cases cases, const char *baseline,
                  unsigned long n, struct limits limits, struct time_budget budget,
                  struct records *records) {
    if (!cases.count)
        return;
    size_t first = records->count;
    try_each_alone(catalog, cases, n, limits, records);
    struct record *own = records->items + first;
    struct job job = {.kind = JOB_TIME,
                      .n = n,
                      .limits = limits,
                      .seconds_per_case = budget.seconds_per_case / (double)budget.processes};
    struct timed_group group = time_together(job, budget.processes, cases, own);

    size_t divisor = column_of(&group, baseline);
    for (size_t i = 0; i < cases.count; i++)
        if (own[i].time.stateful && strcmp(own[i].name.strategy, baseline) == 0)
            divisor = NONE;
    struct case_name baseline_name = cases.items[0]->name;
    baseline_name.strategy = baseline;
    const struct built_case *usual = cases_find(catalog->cases, baseline_name);
    for (size_t i = 0, column = 0; i < cases.count; i++)
        if (own[i].status == STATUS_OK) {
            add_figures(&own[i].time, &group, column++, divisor);
            own[i].time.baseline = baseline;
            own[i].time.other_algorithm =
                algorithms_differ(cases.items[i]->algorithm, usual ? usual->algorithm : NULL);
        }
    group_free(&group);
}
