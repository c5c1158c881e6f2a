/* The time measure: each round's ratio to the baseline, and the median of those. */
#include "base/fail.h"
#include "measure/measures.h"
#include "measure/statistics.h"
#include "results/record.h"
#include "run/rounds.h"
#include "run/run.h"

#include <stdlib.h>
#include <string.h>

struct samples {
    struct job job;
    double *call_ns; /* a row a round, a column a case of the job */
    size_t rounds;
};

/* A case that fails among the others gets that outcome, and the rest are timed again. */
static struct samples take_samples(struct job job, struct cases cases, struct outcome *outcomes) {
    for (;;) {
        size_t origins[MOST_TIMED_CASES];
        job.case_count = 0;
        for (size_t i = 0; i < cases.count; i++)
            if (outcomes[i].status == RUN_OK) {
                origins[job.case_count] = i;
                job.case_ids[job.case_count++] = cases.items[i]->id;
            }
        if (!job.case_count)
            return (struct samples){.job = job};
        char *output;
        size_t length;
        struct outcome outcome = run_with_output(job, &output, &length);
        if (outcome.status == RUN_OK)
            return (struct samples){job, (double *)output,
                                    length / sizeof(double) / (size_t)job.case_count};
        free(output);
        outcomes[origins[(unsigned)outcome.running % (unsigned)job.case_count]] = outcome;
    }
}

static int column_of(const struct samples *samples, const struct implementation *item) {
    for (int column = 0; item && column < samples->job.case_count; column++)
        if (samples->job.case_ids[column] == item->id)
            return column;
    return -1;
}

/* Of one column, or of its ratio to another. */
static struct estimate estimate_of(const struct samples *samples, int column, int divisor) {
    double values[MOST_ROUNDS];
    for (size_t round = 0; round < samples->rounds; round++) {
        const double *row = samples->call_ns + round * (size_t)samples->job.case_count;
        values[round] = row[column] / (divisor < 0 ? 1 : row[divisor]);
    }
    return estimate_median(values, samples->rounds);
}

static void add_figures(json_t *record, const struct samples *samples,
                        const struct implementation *item, const char *baseline) {
    int column = column_of(samples, item);
    int divisor = column_of(samples, catalog_find(item->function, baseline, item->build, false));
    struct estimate ratio = estimate_of(samples, column, divisor);
    record_set_real(record, "median_ns", estimate_of(samples, column, -1).median);
    record_set_text(record, "baseline", baseline);
    json_object_set_new(record, "ratio", divisor < 0 ? json_null() : json_real(ratio.median));
    json_object_set_new(record, "ratio_low", divisor < 0 ? json_null() : json_real(ratio.low));
    json_object_set_new(record, "ratio_high", divisor < 0 ? json_null() : json_real(ratio.high));
    record_set_count(record, "samples", samples->rounds);
}

void measure_time(json_t *records, struct cases cases, const char *baseline, unsigned long n,
                  struct limits limits, double seconds_per_case) {
    if (cases.count > MOST_TIMED_CASES)
        fail("at most %d cases can be timed together: choose fewer", MOST_TIMED_CASES);
    /* Alone first, so that a case has the status that `eval` would give it. */
    struct outcome *outcomes = resize(NULL, cases.count, sizeof *outcomes);
    for (size_t i = 0; i < cases.count; i++)
        outcomes[i] = run_checked(job_for(cases.items[i], n, limits));
    struct job job = {
        .kind = JOB_TIME, .n = n, .limits = limits, .seconds_per_case = seconds_per_case};
    struct samples samples = take_samples(job, cases, outcomes);
    for (size_t i = 0; i < cases.count; i++) {
        json_t *record = record_of_run(cases.items[i], "time", n, &outcomes[i]);
        if (outcomes[i].status == RUN_OK)
            add_figures(record, &samples, cases.items[i], baseline);
        json_array_append_new(records, record);
    }
    free(samples.call_ns);
    free(outcomes);
}
