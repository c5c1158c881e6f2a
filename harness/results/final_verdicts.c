/* Makes the judgements on thresholds that depend on other records. */
#include "results/final_verdicts.h"

#include "base/memory.h"
#include "results/warnings.h"

#include <stdlib.h>
#include <string.h>

/* ---- Groups. Pointers to the records are sorted, so that the records themselves stay in order. */

struct group {
    struct record **items;
    size_t count;
};

/* A comparison for qsort, whose arguments point to items of a group. */
typedef int item_order(const void *a, const void *b);

static const struct record *record_at(const void *item) {
    return *(struct record *const *)item;
}

static int by_identity(const void *a, const void *b) {
    return record_order(record_at(a), record_at(b));
}

static int by_case(const void *a, const void *b) {
    return case_order(record_at(a)->name, record_at(b)->name);
}

static int by_all_but_build(const void *a, const void *b) {
    struct record as_if_same_build = *record_at(a);
    as_if_same_build.name.build = record_at(b)->name.build;
    return record_order(&as_if_same_build, record_at(b));
}

static void sort_group(struct group group, item_order *order) {
    if (group.count > 0)
        qsort(group.items, group.count, sizeof(struct record *), order);
}

/* Calls `judge` on each series of neighbouring items that are equal under `order`. */
static void judge_each_group(struct group sorted, item_order *order, void (*judge)(struct group)) {
    size_t start = 0;
    while (start < sorted.count) {
        size_t end = start + 1;
        while (end < sorted.count && order(&sorted.items[start], &sorted.items[end]) == 0)
            end++;
        judge((struct group){.items = &sorted.items[start], .count = end - start});
        start = end;
    }
}

/* ---- Faults. Code that goes wrong may skip the work that takes stack, so its runs prove nothing
 * safe. */

/* For example, "crashed at n = 5 in stack". has_fault_warning relies on the first word. */
static const char *fault_text(const struct record *fault) {
    const char *status = status_names[fault->status];
    const char *measure = measure_names[fault->measure];
    unsigned long n = fault->failed_at != NONE ? fault->failed_at : fault->n;
    if (n == NONE)
        return permanent_text("%s in %s", status, measure);
    return permanent_text("%s at n = %s in %s", status, count_text(n), measure);
}

static bool starts_with_status(const char *text, enum status status) {
    return strncmp(text, status_names[status], strlen(status_names[status])) == 0;
}

bool has_fault_warning(const struct record *record) {
    const char *const *warnings = record->threshold.warnings;
    for (size_t i = 0; i < MOST_WARNINGS && warnings[i]; i++) {
        if (starts_with_status(warnings[i], STATUS_WRONG_VALUE) ||
            starts_with_status(warnings[i], STATUS_CRASHED))
            return true;
    }
    return false;
}

static void apply_fault(struct record *record, const struct record *fault) {
    struct threshold *threshold = &record->threshold;
    threshold->safe_limit = NONE;
    if (threshold->verdict == VERDICT_OVERFLOWS) {
        if (!has_fault_warning(record))
            add_warning(record, fault_text(fault));
        return;
    }
    /* The verdict becomes inconclusive, and its cause must say why. A record keeps its cause only
     * if that already does so. The cause of a safe verdict does not: it is a refusal's message. */
    bool explains_itself =
        is_fault(record->status) || (threshold->verdict == VERDICT_INCONCLUSIVE && record->cause);
    if (!explains_itself)
        record->cause = fault_text(fault);
    threshold->verdict = VERDICT_INCONCLUSIVE;
}

static const struct record *first_fault(struct group one_case) {
    for (size_t i = 0; i < one_case.count; i++) {
        if (is_fault(one_case.items[i]->status))
            return one_case.items[i];
    }
    return NULL;
}

static void apply_faults_of_case(struct group one_case) {
    const struct record *fault = first_fault(one_case);
    if (!fault)
        return;
    for (size_t i = 0; i < one_case.count; i++) {
        if (one_case.items[i]->measure == MEASURE_THRESHOLD)
            apply_fault(one_case.items[i], fault);
    }
}

/* ---- Whether an overflow is the first */

/* An overflow is known to be the first only if the n just below it completed, that boundary stays
 * in one place, and the stack rose steadily to it. The record has no field for a steady rise, but
 * a limit is recommended only after one, so `safe_limit` shows it. */
static bool may_overflow_sooner(const struct threshold *threshold) {
    if (threshold->verdict != VERDICT_OVERFLOWS || threshold->overflows_at == NONE)
        return false;
    /* A search tries no n below 1. */
    if (threshold->overflows_at <= 1)
        return false;
    bool is_first = threshold->completes_at == threshold->overflows_at - 1 &&
                    threshold->boundary == BOUNDARY_EXACT && threshold->safe_limit != NONE;
    return !is_first;
}

/* ---- A limit for every build */

/* Returns NONE if no build overflows, or if some build gives no ground for a limit. */
static unsigned long limit_in_every_build(struct group builds) {
    unsigned long lowest = NONE;
    bool any_overflows = false;
    for (size_t i = 0; i < builds.count; i++) {
        const struct threshold *threshold = &builds.items[i]->threshold;
        unsigned long limit =
            is_safe(threshold->verdict) ? threshold->completes_at : threshold->safe_limit;
        if (limit == NONE)
            return NONE;
        if (limit < lowest)
            lowest = limit;
        any_overflows |= threshold->verdict == VERDICT_OVERFLOWS;
    }
    return any_overflows ? lowest : NONE;
}

static void set_limit_in_every_build(struct group builds) {
    unsigned long limit = builds.count > 1 ? limit_in_every_build(builds) : NONE;
    for (size_t i = 0; i < builds.count; i++)
        builds.items[i]->threshold.safe_limit_in_every_build = limit;
}

void finalise_verdicts(struct records records) {
    /* Faults come first, because the other two judgements depend on the limits that remain. */
    struct group all = {0};
    for (size_t i = 0; i < records.count; i++)
        APPEND(all, &records.items[i]);
    /* This order keeps each case together, and always makes the same fault come first. */
    sort_group(all, by_identity);
    judge_each_group(all, by_case, apply_faults_of_case);
    free(all.items);

    struct group case_thresholds = {0};
    for (size_t i = 0; i < records.count; i++) {
        struct record *record = &records.items[i];
        if (record->measure != MEASURE_THRESHOLD)
            continue;
        record->threshold.or_sooner = may_overflow_sooner(&record->threshold);
        /* A program has one build, and another language is other code under the same names. */
        if (record->name.kind == SUBJECT_CASE)
            APPEND(case_thresholds, record);
    }
    sort_group(case_thresholds, by_all_but_build);
    judge_each_group(case_thresholds, by_all_but_build, set_limit_in_every_build);
    free(case_thresholds.items);
}
