/* The time measures. Most of a ratio's error lies between processes, in where their code, heap and
 * stack happen to be. So each of several fresh processes gives one ratio, and the result is the
 * median of those. A case whose ratios disagree gets more processes. */
#include "benchmark/timing/timer.h"

#include "base/clock.h"
#include "base/memory.h"
#include "benchmark/timing/timed_process.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STATE_CHECKS = 3, LONGER_IF_NOISY = 4, MOST_SPARE_SECONDS = 3 };

struct timed_group {
    struct timed_case *items;
    size_t count;
    struct timed_case *reference; /* NULL if it is not among them */
    struct timing_request request;
    bool needs_a_thread; /* a case asks libc where its stack is */
};

/* Of any timing so far: the speed of a core that nothing shares, if one was ever seen. */
static double fastest_probe_ns = INFINITY;

/* A disturbed clock can make one check say yes, so all of them must. */
static bool is_stateful(struct worker *worker, struct job job) {
    job.kind = JOB_STATEFUL;
    for (int check = 0; check < STATE_CHECKS; check++)
        if (!worker_do(worker, &job, (struct bytes){0}).stateful)
            return false;
    return true;
}

static enum measure measure_of(const struct timed_group *group) {
    return group->request.is_cold ? MEASURE_COLD_TIME : MEASURE_TIME;
}

/* Alone first, so that a case has the status that `eval` would give it. */
static void try_each_alone(struct timed_group *group, const struct catalog *catalog,
                           struct cases cases) {
    struct case_subject *subject = case_open(catalog, cases.items[0]);
    for (size_t i = 0; i < cases.count; i++) {
        case_switch(subject, cases.items[i]);
        struct job job = job_for(cases.items[i], group->request.n, group->request.limits);
        struct outcome outcome;
        struct observation run = case_call(subject, job, &outcome, NULL);
        struct record record = record_of_run(cases.items[i]->name, measure_of(group), &run);
        record.time.stateful = run.status == STATUS_OK && !group->request.is_cold &&
                               is_stateful(&subject->shared, job);
        group->needs_a_thread |= run.status == STATUS_OK && outcome.asked_stack_size;
        APPEND(*group, (struct timed_case){cases.items[i], outcome.digest, .record = record});
    }
    subject->subject.close(&subject->subject);
}

static bool has_ratio(const struct timed_group *group, const struct timed_case *timed) {
    const struct timed_case *reference = group->reference;
    return reference && reference->record.status == STATUS_OK && !reference->record.time.stateful &&
           !timed->record.time.stateful;
}

static bool needs_more(const struct timed_group *group, const struct timed_case *timed,
                       bool has_spare_time) {
    size_t count = timed->times.count;
    if (timed->record.status != STATUS_OK)
        return false;
    /* In pairs, so that each of two cases goes first equally often. */
    if (count < FEWEST_PROCESSES || count % 2)
        return true;
    return has_spare_time && count < MOST_PROCESSES && timed != group->reference &&
           has_ratio(group, timed) && is_noisy(estimate_from(&timed->times, fastest_probe_ns));
}

/* The baseline first, and then those that need more. It is empty if none does. */
static struct timed_cases next_cases(const struct timed_group *group, bool has_spare_time) {
    struct timed_cases next = {0};
    bool any_needs_more = false;
    if (group->reference && group->reference->record.status == STATUS_OK)
        APPEND(next, group->reference);
    for (struct timed_case *each = group->items; each < group->items + group->count; each++)
        if (needs_more(group, each, has_spare_time)) {
            any_needs_more = true;
            if (each != group->reference)
                APPEND(next, each);
        }
    next.count = any_needs_more ? next.count : 0;
    return next;
}

/* A case that fails among the others gets that status, and the rest go on without it. */
static void add_process(const struct timed_group *group, struct timed_cases cases, struct job job) {
    struct rounds rounds;
    job.quiet_probe_ns = isinf(fastest_probe_ns) ? 0 : fastest_probe_ns * QUIET_PROBE_RATIO;
    struct outcome outcome = time_in_one_process(cases, job, &rounds);
    if (outcome.status == STATUS_OK) {
        for (size_t i = 0; i < rounds.count; i++)
            fastest_probe_ns = fmin(fastest_probe_ns, rounds.items[i].probe_ns);
        for (size_t i = 0; i < cases.count; i++) {
            struct process_times *times = &cases.items[i]->times;
            times->items[times->count++] = process_time_of(rounds, i);
        }
    } else {
        struct record *record = &cases.items[outcome.timed_position % cases.count]->record;
        struct observation run = observation_of(&job, &outcome);
        *record = record_of_run(record->name, measure_of(group), &run);
    }
    free(rounds.items);
}

static void run_processes(const struct timed_group *group) {
    struct job job = {.kind = group->request.is_cold ? JOB_COLD_TIME : JOB_TIME,
                      .n = group->request.n,
                      .limits = group->request.limits,
                      .starts_no_thread = !group->needs_a_thread,
                      .seconds_per_case = group->request.seconds_per_case / FEWEST_PROCESSES};
    int64_t start = clock_ns();
    double allowed_seconds = INFINITY;
    for (bool goes_on = true; goes_on; job.layout++) {
        if (job.layout == FEWEST_PROCESSES) {
            double spent = seconds_since(start);
            allowed_seconds = spent + fmin(spent * group->request.spare_time, MOST_SPARE_SECONDS);
            job.seconds_per_case *= LONGER_IF_NOISY;
        }
        struct timed_cases cases = next_cases(group, seconds_since(start) < allowed_seconds);
        goes_on = cases.count;
        if (goes_on)
            add_process(group, cases, job);
        free(cases.items);
    }
}

static void add_figures(const struct timed_group *group, struct timed_case *timed) {
    struct timing *time = &timed->record.time;
    struct estimate estimate = estimate_from(&timed->times, fastest_probe_ns);
    time->median_ns = estimate.call_ns;
    time->page_faults = group->request.is_cold ? (unsigned long)estimate.page_faults : NONE;
    time->machine_was_busy = estimate.was_busy;
    time->processes = timed->times.count;
    time->samples = 0;
    for (size_t i = 0; i < timed->times.count; i++)
        time->samples += timed->times.items[i].rounds;
    if (!has_ratio(group, timed))
        return;
    time->ratio = estimate.ratio;
    time->ratio_low = estimate.low;
    time->ratio_high = estimate.high;
    time->ratio_digits = supported_digits(estimate);
    time->equals_reference = timed != group->reference && is_as_good_as_equal(time);
}

void measure_time(const struct catalog *catalog, struct cases cases, struct timing_request request,
                  struct records *records) {
    if (!cases.count)
        return;
    struct timed_group group = {.request = request};
    try_each_alone(&group, catalog, cases);
    for (size_t i = 0; i < cases.count; i++)
        if (strcmp(cases.items[i]->name.strategy, request.reference_strategy) == 0)
            group.reference = &group.items[i];
    run_processes(&group);

    struct case_name reference_name = cases.items[0]->name;
    reference_name.strategy = request.reference_strategy;
    const struct built_case *usual = cases_find(catalog->cases, reference_name);
    for (struct timed_case *each = group.items; each < group.items + group.count; each++) {
        if (each->record.status == STATUS_OK) {
            add_figures(&group, each);
            each->record.time.reference_strategy = request.reference_strategy;
            each->record.time.other_algorithm =
                algorithms_differ(each->item->algorithm, usual ? usual->algorithm : NULL);
        }
        APPEND(*records, each->record);
    }
    free(group.items);
}
