/* The time measure: each round's ratio to the baseline, and the median of those. */
#include "measure/case_measures.h"

#include "analysis/statistics.h"
#include "model/memory.h"

#include <stdlib.h>
#include <string.h>

struct samples {
    struct cases cases;
    double *call_ns; /* a row for each round, and a column for each case */
    size_t rounds;
};

static struct bytes names_for_worker(struct cases cases) {
    struct bytes names = {0};
    FILE *stream = open_memstream(&names.data, &names.length);
    for (size_t i = 0; i < cases.count; i++)
        fprintf(stream, "%s%c", cases.items[i]->name.strategy, '\0');
    fclose(stream);
    return names;
}

/* A case that fails among the others gets that status, and the rest are timed again. */
static struct samples take_samples(struct job job, struct cases cases, struct record *records) {
    struct worker worker = worker_at(shared_worker_path(cases.items[0]), WORKER_FOR_TIME);
    struct samples samples = {0};
    while (!samples.rounds) {
        cases_free(&samples.cases);
        for (size_t i = 0; i < cases.count; i++)
            if (records[i].status == STATUS_OK)
                APPEND(samples.cases, cases.items[i]);
        if (!(job.timed_count = samples.cases.count))
            break;
        struct bytes names = names_for_worker(samples.cases);
        struct outcome outcome = worker_do(&worker, &job, names);
        free(names.data);
        if (outcome.status == STATUS_OK) {
            struct bytes output = worker_output(&worker);
            samples.call_ns = (double *)output.data;
            samples.rounds = output.length / sizeof(double) / job.timed_count;
            break;
        }
        struct observation run = observation_of(&job, &outcome);
        for (size_t i = 0; i < cases.count; i++)
            if (cases.items[i] == samples.cases.items[outcome.timed_position % job.timed_count])
                records[i] = record_of_run(cases.items[i]->name, MEASURE_TIME, &run);
    }
    worker_close(&worker);
    return samples;
}

static size_t column_of(const struct samples *samples, const char *strategy) {
    for (size_t column = 0; column < samples->cases.count; column++)
        if (strcmp(samples->cases.items[column]->name.strategy, strategy) == 0)
            return column;
    return NONE;
}

/* Of one column, or of its ratio to another. */
static struct estimate estimate_of(const struct samples *samples, size_t column, size_t divisor) {
    double *values = resize(NULL, samples->rounds, sizeof *values);
    for (size_t round = 0; round < samples->rounds; round++) {
        const double *row = samples->call_ns + round * samples->cases.count;
        values[round] = row[column] / (divisor == NONE ? 1 : row[divisor]);
    }
    struct estimate estimate = estimate_median(values, samples->rounds);
    free(values);
    return estimate;
}

static void add_figures(struct record *record, const struct samples *samples,
                        const char *baseline) {
    size_t column = column_of(samples, record->name.strategy),
           divisor = column_of(samples, baseline);
    struct timing *time = &record->time;
    time->median_ns = estimate_of(samples, column, NONE).median;
    time->baseline = baseline;
    time->samples = samples->rounds;
    if (divisor == NONE)
        return;
    struct estimate ratio = estimate_of(samples, column, divisor);
    time->ratio = ratio.median;
    time->ratio_low = ratio.low;
    time->ratio_high = ratio.high;
}

void measure_time(const struct catalog *catalog, struct cases cases, const char *baseline,
                  unsigned long n, struct limits limits, double seconds_per_case,
                  struct records *records) {
    if (!cases.count)
        return;
    /* Alone first, so that a case has the status that `eval` would give it. */
    size_t first = records->count;
    for (size_t i = 0; i < cases.count; i++) {
        struct case_subject *subject = case_open(catalog, cases.items[i]);
        struct observation run = case_call(subject, job_for(cases.items[i], n, limits), NULL, NULL);
        APPEND(*records, record_of_run(cases.items[i]->name, MEASURE_TIME, &run));
        subject->subject.close(&subject->subject);
    }
    struct record *own = records->items + first;
    struct job job = {
        .kind = JOB_TIME, .n = n, .limits = limits, .seconds_per_case = seconds_per_case};
    struct samples samples = take_samples(job, cases, own);
    struct case_name baseline_name = cases.items[0]->name;
    baseline_name.strategy = baseline;
    const struct built_case *usual = cases_find(catalog->cases, baseline_name);
    for (size_t i = 0; i < cases.count; i++)
        if (own[i].status == STATUS_OK) {
            add_figures(&own[i], &samples, baseline);
            own[i].time.other_algorithm =
                algorithms_differ(cases.items[i]->algorithm, usual ? usual->algorithm : NULL);
        }
    free(samples.call_ns);
    cases_free(&samples.cases);
}
