#include "benchmark/timing/timer.h"

#include "base/clock.h"
#include "base/memory.h"
#include "benchmark/case_subject.h"
#include "benchmark/timing/machine_load.h"
#include "benchmark/timing/timed_process.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    STATE_CHECKS = 3,
    /* The further processes of a noisy case sample it this many times as long as the first do. */
    LONGER_IF_NOISY = 4,
    MOST_SPARE_SECONDS = 3,
};

struct timer {
    const struct catalog *catalog;
    struct timing_request request;
    struct timed_group group;
    bool needs_a_thread; /* a case asks libc where its stack is */
    bool was_overloaded; /* after most processes, every CPU had other work */
};

/* The fastest probe of all timings so far. It is the best evidence of how fast a core is when
 * nothing shares it, so it is kept from one timing to the next. */
static double fastest_probe_ns = INFINITY;

static enum measure measure_of(const struct timer *timer) {
    return timer->request.is_cold ? MEASURE_COLD_TIME : MEASURE_TIME;
}

/* A disturbance can make one check find state where there is none, so every check must find it. */
static bool is_stateful(struct worker *worker, struct job job) {
    job.kind = JOB_STATEFUL;
    for (int check = 0; check < STATE_CHECKS; check++) {
        struct outcome outcome = worker_do(worker, &job, NO_JOB_INPUT);
        if (!outcome.stateful)
            return false;
    }
    return true;
}

/* Runs the case alone, so that it gets the status that `eval` would give it, and adds it to the
 * group. */
static void add_case(struct timer *timer, struct case_subject *subject,
                     const struct built_case *item) {
    case_switch(subject, item);
    struct job job = job_for(item, timer->request.n, timer->request.limits);
    struct outcome outcome;
    struct observation run = case_call(subject, job, &outcome, NULL);
    struct timed_case timed = {.item = item,
                               .digest = outcome.digest,
                               .record = record_of_run(item->name, measure_of(timer), &run)};
    if (run.status == STATUS_OK) {
        if (!timer->request.is_cold)
            timed.record.time.stateful = is_stateful(&subject->shared, job);
        if (outcome.asked_stack_size)
            timer->needs_a_thread = true;
    }
    APPEND(timer->group, timed);
}

static void make_group(struct timer *timer, struct cases cases) {
    struct case_subject *subject = case_open(timer->catalog, cases.items[0]);
    for (size_t i = 0; i < cases.count; i++)
        add_case(timer, subject, cases.items[i]);
    subject->subject.close(&subject->subject);

    /* The group's items no longer move, so it is now safe to point to one. */
    for (size_t i = 0; i < cases.count; i++)
        if (strcmp(cases.items[i]->name.strategy, timer->request.reference_strategy) == 0)
            timer->group.reference = &timer->group.items[i];
}

/* Returns the job for the process with this index, which counts from 0. */
static struct job job_for_process(const struct timer *timer, unsigned index) {
    struct job job = {.kind = timer->request.is_cold ? JOB_COLD_TIME : JOB_TIME,
                      .n = timer->request.n,
                      .limits = timer->request.limits,
                      .layout = index,
                      .starts_no_thread = !timer->needs_a_thread,
                      .seconds_per_case = timer->request.seconds_per_case / FEWEST_PROCESSES};
    if (index >= FEWEST_PROCESSES)
        job.seconds_per_case *= LONGER_IF_NOISY;
    /* Until a probe has been seen this stays 0, so that the worker looks for the quietest CPU. */
    if (isfinite(fastest_probe_ns))
        job.quiet_probe_ns = fastest_probe_ns * QUIET_PROBE_RATIO;
    return job;
}

/* A case that fails beside the others gets that status, and the rest go on without it. */
static void run_process(const struct timer *timer, struct timed_cases cases, unsigned index) {
    struct job job = job_for_process(timer, index);
    struct rounds rounds;
    struct outcome outcome = time_in_one_process(cases, job, &rounds);
    if (outcome.status == STATUS_OK) {
        for (size_t i = 0; i < rounds.count; i++)
            fastest_probe_ns = fmin(fastest_probe_ns, rounds.items[i].probe_ns);
        add_rounds(cases, rounds);
    } else {
        /* A faulty case can write over the position, so it is kept within the list. */
        struct timed_case *failed = cases.items[outcome.timed_position % cases.count];
        struct observation run = observation_of(&job, &outcome);
        failed->record = record_of_run(failed->record.name, measure_of(timer), &run);
    }
    free(rounds.items);
}

static void run_processes(struct timer *timer) {
    int64_t start = clock_ns();
    /* The first processes always run. Their time then sets the allowance for any further ones. */
    double allowed_seconds = INFINITY;
    unsigned overloaded_count = 0;
    for (unsigned index = 0;; index++) {
        if (index == FEWEST_PROCESSES) {
            double spent_seconds = seconds_since(start);
            double spare_seconds = spent_seconds * timer->request.spare_time;
            allowed_seconds = spent_seconds + fmin(spare_seconds, MOST_SPARE_SECONDS);
        }
        bool has_spare_time = seconds_since(start) < allowed_seconds;
        struct timed_cases cases = next_cases(&timer->group, fastest_probe_ns, has_spare_time);
        if (cases.count == 0) {
            timer->was_overloaded = overloaded_count > index / 2;
            return;
        }
        run_process(timer, cases, index);
        free(cases.items);
        if (every_cpu_has_other_work())
            overloaded_count++;
    }
}

static size_t total_rounds(const struct process_times *times) {
    size_t rounds = 0;
    for (size_t i = 0; i < times->count; i++)
        rounds += times->items[i].rounds;
    return rounds;
}

/* Looks in the catalogue, since the reference strategy need not be among the timed cases. */
static bool has_other_algorithm(const struct timer *timer, const struct built_case *item) {
    struct case_name reference_name = item->name;
    reference_name.strategy = timer->request.reference_strategy;
    const struct built_case *reference = cases_find(timer->catalog->cases, reference_name);
    const char *reference_algorithm = reference ? reference->algorithm : NULL;
    return algorithms_differ(item->algorithm, reference_algorithm);
}

static void complete_record(const struct timer *timer, struct timed_case *timed) {
    struct timing *time = &timed->record.time;
    struct estimate estimate = estimate_from(&timed->times, fastest_probe_ns);
    time->median_ns = estimate.call_ns;
    time->page_faults = timer->request.is_cold ? (unsigned long)estimate.page_faults : NONE;
    time->machine_was_busy = estimate.was_busy || timer->was_overloaded;
    time->processes = timed->times.count;
    time->samples = total_rounds(&timed->times);
    time->reference_strategy = timer->request.reference_strategy;
    time->other_algorithm = has_other_algorithm(timer, timed->item);
    if (!has_ratio(&timer->group, timed))
        return;
    time->ratio = estimate.ratio;
    time->ratio_low = estimate.low;
    time->ratio_high = estimate.high;
    time->ratio_digits = supported_digits(estimate);
    time->equals_reference = timed != timer->group.reference && is_as_good_as_equal(time);
}

void measure_time(const struct catalog *catalog, struct cases cases, struct timing_request request,
                  struct records *records) {
    if (cases.count == 0)
        return;
    struct timer timer = {.catalog = catalog, .request = request};
    make_group(&timer, cases);
    run_processes(&timer);
    for (size_t i = 0; i < timer.group.count; i++) {
        struct timed_case *timed = &timer.group.items[i];
        if (timed->record.status == STATUS_OK)
            complete_record(&timer, timed);
        APPEND(*records, timed->record);
    }
    timed_group_free(&timer.group);
}
