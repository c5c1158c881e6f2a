/* The measures of depth, growth and threshold: connects their searches to real runs. */
#include "base/clock.h"
#include "base/parse.h"
#include "measure/measures.h"
#include "results/record.h"
#include "run/run.h"

#include <math.h>

/* The class must not depend on --stack, so the fit has room of its own. */
enum { FIT_STACK_BYTES = 64 << 20 };

/* A tree that is going to overflow does so on its first way down. */
static const double FIRST_DESCENT_SECONDS = 0.25;

struct subject {
    const struct implementation *item;
    struct limits limits;
    double bytes_per_level;
    int64_t deadline_ns;
};

static bool cannot_hold(const struct subject *subject, unsigned long n) {
    return !result_fits(catalog_function(subject->item->function), n, subject->limits.memory_bytes);
}

static struct outcome probe_growth(void *context, unsigned long n) {
    const struct subject *subject = context;
    struct job job = job_for(subject->item, n, subject->limits);
    job.painted_bytes = USUAL_PAINT_BYTES;
    job.flat_allocator = job.twice = true;
    return run_checked(job);
}

struct growth measure_growth(const struct implementation *item, struct limits limits) {
    if (limits.stack_bytes < FIT_STACK_BYTES)
        limits.stack_bytes = FIT_STACK_BYTES;
    return growth_fit(probe_growth, &(struct subject){.item = item, .limits = limits},
                      largest_size(catalog_function(item->function)), case_reach(item));
}

json_t *growth_record(const struct implementation *item, const struct growth *growth) {
    json_t *record = record_of_outcome(item, "growth", &growth->failure);
    if (growth->failure.status != RUN_OK) {
        record_set_count(record, "failed_at", growth->failed_at);
        return record;
    }
    record_set_text(record, "growth", growth_class_names[growth->kind]);
    record_set_real(record, "bytes_per_level", round(growth->bytes_per_level * 1000) / 1000);
    if (growth->accelerating)
        json_object_set_new(record, "accelerating", json_true());
    record_set_count(record, "from_n", growth->from_n);
    record_set_count(record, "to_n", growth->to_n);
    return record;
}

static struct outcome probe_threshold(void *context, unsigned long n) {
    const struct subject *subject = context;
    if (cannot_hold(subject, n))
        return (struct outcome){.status = RUN_OUT_OF_MEMORY};
    struct job job = job_for(subject->item, n, subject->limits);
    if (subject->deadline_ns)
        job.limits.seconds =
            fmin(job.limits.seconds, fmax(0, -seconds_since(subject->deadline_ns)));
    if (subject->bytes_per_level > 0)
        job.painted_bytes = (size_t)fmin(subject->bytes_per_level * (double)n + USUAL_PAINT_BYTES,
                                         (double)subject->limits.stack_bytes);
    return run_checked(job);
}

/* No run near the threshold can finish, but one past it overflows at once. */
static struct threshold bracket_exponential(struct subject *subject, const struct search *search) {
    struct threshold seen = threshold_unknown(true);
    unsigned long reach = case_reach(subject->item);
    struct outcome outcome = probe_threshold(subject, reach);
    if (is_too_deep(outcome.status))
        return search_threshold(search);
    threshold_observe(&seen, reach, &outcome);
    if (outcome.status != RUN_OK)
        return seen;
    seen.estimated_at =
        reach + (unsigned long)((double)outcome.headroom / subject->bytes_per_level);
    /* Long enough to touch every page of the stack, too. */
    subject->limits.seconds =
        fmin(subject->limits.seconds,
             FIRST_DESCENT_SECONDS * (1 + (double)subject->limits.stack_bytes / FIT_STACK_BYTES));
    subject->bytes_per_level = 0;
    static const double overshoots[] = {1.1, 2.5};
    for (size_t i = 0; i < 2 && seen.overflows_at == NO_N && !is_fault(outcome.status); i++) {
        unsigned long n = (unsigned long)ceil((double)seen.estimated_at * overshoots[i]);
        outcome = probe_threshold(subject, n);
        threshold_observe(&seen, n, &outcome);
    }
    return seen;
}

struct threshold measure_threshold(const struct implementation *item, const struct growth *growth,
                                   struct threshold_plan plan) {
    enum run_status fit = growth->failure.status;
    if (is_fault(fit) || fit == RUN_TIMEOUT) {
        struct threshold seen = threshold_unknown(true);
        seen.stop = growth->failure;
        seen.stopped_at = growth->failed_at;
        return seen;
    }
    /* A slope that is still rising predicts nothing, and no range bounds it. */
    bool predictable = fit == RUN_OK && growth->kind == GROWTH_LINEAR && !growth->accelerating;
    struct subject subject = {item, plan.limits, predictable ? growth->bytes_per_level : 0,
                              plan.deadline_ns};
    struct search search = {
        .probe = probe_threshold,
        .context = &subject,
        .stack_bytes = plan.limits.stack_bytes,
        .bytes_per_level = subject.bytes_per_level,
        .may_be_irregular =
            growth->kind == GROWTH_LOGARITHMIC || item->stack == STACK_UP_TO_LIBRARY,
        .range = item->exponential ? case_reach(item) : plan.range,
        .seconds = plan.forecast_seconds,
    };
    if (fit != RUN_OK && search.range < growth->failed_at)
        search.range = growth->failed_at;
    if (growth->accelerating)
        search.range = LARGEST_N;
    struct threshold seen = predictable && item->exponential
                                ? bracket_exponential(&subject, &search)
                                : search_threshold(&search);
    seen.linear |= growth->accelerating;
    seen.still_growing = growth->kind == GROWTH_LOGARITHMIC;
    return seen;
}

unsigned long threshold_range(const struct implementation *item) {
    return item->range ? item->range : catalog_function(item->function)->range;
}

static void set_n_or_null(json_t *record, const char *field, unsigned long n) {
    json_object_set_new(record, field, n == NO_N ? json_null() : json_integer((json_int_t)n));
}

json_t *threshold_record(const struct implementation *item, const struct threshold *seen,
                         size_t stack_bytes) {
    static const char *const names[] = {"exact", "none", "too-slow", "irregular"};
    enum threshold_status status = threshold_status(seen);
    json_t *record = status == THRESHOLD_FAULT ? record_of_outcome(item, "threshold", &seen->stop)
                                               : record_new(item, "threshold", names[status]);
    record_set_count(record, "stack_limit_bytes", stack_bytes);
    if (status == THRESHOLD_FAULT) {
        record_set_count(record, "failed_at", seen->stopped_at);
        return record;
    }
    set_n_or_null(record, "completes_at", seen->completes_at);
    set_n_or_null(record, "overflows_at", seen->overflows_at);
    record_set_count(record, "probes", (unsigned long)seen->probes);
    if (seen->overflows_at != NO_N)
        record_set_text(record, "limited_by", run_status_name(seen->limited_by));
    if (status == THRESHOLD_NONE && seen->still_growing)
        json_object_set_new(record, "still_growing", json_true());
    if (status == THRESHOLD_TOO_SLOW)
        set_n_or_null(record, "estimated_at", seen->estimated_at);
    if (seen->stop.status != RUN_OK && status != THRESHOLD_EXACT)
        record_set_text(record, "stopped_by", run_status_name(seen->stop.status));
    else if (status == THRESHOLD_NONE)
        record_set_text(record, "stopped_by", "range");
    return record;
}
