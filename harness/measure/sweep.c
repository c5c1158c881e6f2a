#include "measure/sweep.h"

#include "base/clock.h"
#include "base/fail.h"
#include "base/text.h"
#include "results/record.h"
#include "run/isolate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SMALL_STACK_BYTES = 64 * 1024 };

static const struct effort {
    double seconds_per_timed_case;
    double cheap_probe_seconds; /* every case gets probes up to this ... */
    double deadline_seconds;    /* ... and dearer ones while the whole sweep is within this */
} efforts[] = {
    [SWEEP_FULL] = {0.015, 0.4, 140},
    [SWEEP_QUICK] = {0.003, 0.02, 0},
};

struct subject {
    const struct implementation *item;
    unsigned long reach; /* the largest n worth running: past a timeout, all would time out */
    struct growth growth;
    struct threshold threshold;
};

struct sweep {
    struct cases cases;
    struct subject *subjects; /* one a case */
    enum sweep_kind kind;
    struct limits limits;
    const char *main_build;
    json_t *records;
    int64_t start_ns;
};

static void progress(const struct sweep *sweep, const char *stage, const char *subject) {
    fprintf(stderr, "[%5.1f s] %s: %s\n", seconds_since(sweep->start_ns), stage, subject);
}

static void for_each_case(struct sweep *sweep, const char *stage,
                          void (*measure)(struct sweep *, struct subject *)) {
    for (size_t i = 0; i < sweep->cases.count; i++) {
        const char *function = sweep->cases.items[i]->function;
        if (i == 0 || strcmp(function, sweep->cases.items[i - 1]->function) != 0)
            progress(sweep, stage, function);
        measure(sweep, &sweep->subjects[i]);
    }
}

static bool covers(const struct sweep *sweep, const struct function_spec *function,
                   unsigned long n) {
    return n && (sweep->kind != SWEEP_QUICK || n <= function->typical_n) &&
           result_fits(function, n, sweep->limits.memory_bytes);
}

static void take_stack_and_growth(struct sweep *sweep, struct subject *subject) {
    const struct implementation *item = subject->item;
    const struct function_spec *function = catalog_function(item->function);
    subject->reach = case_reach(item);
    for (size_t i = 0; i < MAX_SIZES; i++) {
        unsigned long n = function->sizes[i];
        if (!covers(sweep, function, n) || n > subject->reach)
            break;
        json_t *record = measure_stack(item, n, sweep->limits);
        if (record_is(record, "status", "timeout"))
            subject->reach = n - 1;
        json_array_append_new(sweep->records, record);
    }
    subject->growth = measure_growth(item, sweep->limits);
    json_array_append_new(sweep->records, growth_record(item, &subject->growth));
}

static unsigned long range_for(const struct sweep *sweep, const struct subject *subject,
                               unsigned long full_range) {
    unsigned long range = sweep->kind == SWEEP_QUICK
                              ? catalog_function(subject->item->function)->typical_n
                              : full_range;
    return range < subject->reach ? range : subject->reach;
}

static void take_small_threshold(struct sweep *sweep, struct subject *subject) {
    const struct implementation *item = subject->item;
    /* An exponential case's threshold is bounded by a time limit, so no baseline may hold it. */
    if (sweep->kind == SWEEP_DETERMINISTIC && item->exponential)
        return;
    struct threshold_plan plan = {
        .limits = sweep->limits,
        .range = range_for(sweep, subject, largest_size(catalog_function(item->function)))};
    plan.limits.stack_bytes = SMALL_STACK_BYTES;
    struct threshold threshold = measure_threshold(item, &subject->growth, plan);
    json_array_append_new(sweep->records, threshold_record(item, &threshold, SMALL_STACK_BYTES));
}

static void find_threshold(struct sweep *sweep, struct subject *subject, double probe_seconds,
                           int64_t deadline_ns) {
    struct threshold_plan plan = {sweep->limits,
                                  range_for(sweep, subject, threshold_range(subject->item)),
                                  probe_seconds, deadline_ns};
    subject->threshold = measure_threshold(subject->item, &subject->growth, plan);
}

static bool gets_large_threshold(const struct sweep *sweep, const struct subject *subject) {
    return sweep->kind != SWEEP_QUICK || strcmp(subject->item->build, sweep->main_build) == 0;
}

static void find_cheap_threshold(struct sweep *sweep, struct subject *subject) {
    if (gets_large_threshold(sweep, subject))
        find_threshold(sweep, subject, efforts[sweep->kind].cheap_probe_seconds, 0);
}

/* In the textbook's order, which puts the five forms first, and the cheapest build first. */
static int by_priority(const void *left, const void *right) {
    const struct subject *a = left, *b = right;
    int order = impl_reading_rank(a->item->strategy) - impl_reading_rank(b->item->strategy);
    double dearer = a->threshold.seconds_needed - b->threshold.seconds_needed;
    return order ? order : (dearer > 0) - (dearer < 0);
}

static void take_thresholds(struct sweep *sweep) {
    for_each_case(
        sweep,
        text_of("thresholds on %s", size_text((double)sweep->limits.stack_bytes).chars).chars,
        find_cheap_threshold);
    struct subject *queue = resize(NULL, sweep->cases.count, sizeof *queue);
    memcpy(queue, sweep->subjects, sweep->cases.count * sizeof *queue);
    qsort(queue, sweep->cases.count, sizeof *queue, by_priority);
    for (struct subject *subject = queue; subject < queue + sweep->cases.count; subject++) {
        const struct implementation *item = subject->item;
        if (!gets_large_threshold(sweep, subject))
            continue;
        /* Witnessing takes a few probes of that cost. */
        double left = efforts[sweep->kind].deadline_seconds - seconds_since(sweep->start_ns);
        double affordable = fmin(left / 3, sweep->limits.seconds);
        double needed = subject->threshold.seconds_needed;
        if (subject->threshold.linear && needed > 0 && needed < affordable) {
            progress(sweep, "slow threshold",
                     text_of("%s %s %s", item->function, item->strategy, item->build).chars);
            find_threshold(sweep, subject, sweep->limits.seconds,
                           clock_ns() + (int64_t)(left * 1e9));
        }
        json_array_append_new(
            sweep->records, threshold_record(item, &subject->threshold, sweep->limits.stack_bytes));
    }
    free(queue);
}

static bool is_o2(const char *build) {
    const char *level = strrchr(build, '-');
    return level && strcmp(level, "-O2") == 0;
}

/* The -O2 builds or, if there is none, the main one. */
static bool is_counted(const struct sweep *sweep, const char *build) {
    for (size_t i = 0; i < sweep->cases.count; i++)
        if (is_o2(sweep->cases.items[i]->build))
            return is_o2(build);
    return strcmp(build, sweep->main_build) == 0;
}

static void take_instructions(struct sweep *sweep, struct subject *subject) {
    const struct implementation *item = subject->item;
    if (!is_counted(sweep, item->build))
        return;
    const struct function_spec *function = catalog_function(item->function);
    unsigned long n = 0;
    for (size_t i = 0; i < MAX_SIZES && n < function->typical_n; i++)
        if (covers(sweep, function, function->sizes[i]) && function->sizes[i] <= subject->reach)
            n = function->sizes[i];
    if (n)
        json_array_append_new(sweep->records, measure_instructions(item, n, sweep->limits));
}

static bool is_contrasted(const struct function_spec *function, const char *strategy) {
    return function->contrast && strstr(text_of(",%s,", function->contrast).chars,
                                        text_of(",%s,", strategy).chars) != NULL;
}

static void time_group(struct sweep *sweep, const struct function_spec *function, const char *build,
                       unsigned long n) {
    struct cases group = {0};
    bool has_baseline = false;
    for (size_t i = 0; i < sweep->cases.count; i++) {
        const struct implementation *item = sweep->cases.items[i];
        if (strcmp(item->function, function->name) != 0 || strcmp(item->build, build) != 0)
            continue;
        if (n <= sweep->subjects[i].reach ||
            (n == function->contrast_n && is_contrasted(function, item->strategy)))
            cases_add(&group, item);
        has_baseline |= strcmp(item->strategy, function->baseline) == 0;
    }
    const struct implementation *baseline =
        catalog_find(function->name, function->baseline, build, false);
    if (group.count && !has_baseline && baseline && !baseline->unavailable)
        cases_add(&group, baseline);
    measure_time(sweep->records, group, function->baseline, n, sweep->limits,
                 efforts[sweep->kind].seconds_per_timed_case);
    cases_free(&group);
}

static void take_showcase(struct sweep *sweep, const struct function_spec *function) {
    for (size_t i = 0; function->showcase_n && i < sweep->cases.count; i++) {
        const struct subject *subject = &sweep->subjects[i];
        if (strcmp(subject->item->function, function->name) == 0 &&
            subject->reach >= function->showcase_n && subject->growth.kind != GROWTH_LINEAR) {
            json_array_append_new(sweep->records, measure_value(subject->item, function->showcase_n,
                                                                sweep->limits, false));
            return;
        }
    }
}

/* Every size in the main build; the typical size in the others. */
static void take_times(struct sweep *sweep, const struct function_spec *function,
                       struct names builds) {
    progress(sweep, "time", function->name);
    bool contrast_timed = false;
    for (size_t i = 0; i < MAX_SIZES && covers(sweep, function, function->sizes[i]); i++) {
        unsigned long n = function->sizes[i];
        contrast_timed |= n == function->contrast_n;
        for (size_t b = 0; b < builds.count; b++)
            if (n == function->typical_n || strcmp(builds.items[b], sweep->main_build) == 0)
                time_group(sweep, function, builds.items[b], n);
    }
    if (function->contrast_n && !contrast_timed)
        time_group(sweep, function, sweep->main_build, function->contrast_n);
}

json_t *sweep(struct cases cases, enum sweep_kind kind, struct limits limits) {
    bool counts_instructions = kind != SWEEP_QUICK && isolate_has_valgrind();
    if (!counts_instructions && kind == SWEEP_DETERMINISTIC)
        fail("a baseline holds instruction counts, and valgrind is not installed");
    if (!counts_instructions && kind == SWEEP_FULL)
        note("valgrind is not installed, so instructions are not counted");

    struct names builds = cases_builds(cases), functions = cases_functions(cases);
    struct sweep sweep = {cases,
                          resize(NULL, cases.count, sizeof(struct subject)),
                          kind,
                          limits,
                          default_build(builds),
                          json_array(),
                          clock_ns()};
    for (size_t i = 0; i < cases.count; i++)
        sweep.subjects[i] = (struct subject){.item = cases.items[i]};

    for_each_case(&sweep, "stack and growth", take_stack_and_growth);
    for_each_case(&sweep, "thresholds on 64 KiB", take_small_threshold);
    if (counts_instructions)
        for_each_case(&sweep, "instructions", take_instructions);
    if (kind != SWEEP_DETERMINISTIC) {
        for (size_t i = 0; i < functions.count; i++) {
            take_times(&sweep, catalog_function(functions.items[i]), builds);
            take_showcase(&sweep, catalog_function(functions.items[i]));
        }
        if (limits.stack_bytes != SMALL_STACK_BYTES)
            take_thresholds(&sweep);
    }
    free(sweep.subjects);
    names_free(&builds);
    names_free(&functions);
    return sweep.records;
}
