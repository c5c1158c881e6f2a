#include "results/compare.h"

#include "base/text.h"
#include "measure/growth.h"
#include "results/record.h"
#include "results/scope.h"

#include <math.h>
#include <string.h>

static const struct figure {
    const char *measure, *field;
    enum { LESS_IS_BETTER, MORE_IS_BETTER, SHOWN_ONLY } sense;
} figures[] = {
    {"stack", "peak_stack_bytes", LESS_IS_BETTER}, {"stack", "peak_heap_bytes", LESS_IS_BETTER},
    {"stack", "allocations", LESS_IS_BETTER},      {"instructions", "instructions", LESS_IS_BETTER},
    {"threshold", "completes_at", MORE_IS_BETTER}, {"time", "median_ns", SHOWN_ONLY},
    {"hyperfine", "median_ns", SHOWN_ONLY},
};

struct comparison {
    struct scope scope;
    double tolerance;
    json_t *changes;
    json_t *old_cases, *new_cases, *reported_cases, *shared_builds; /* sets */
};

/* One record's two sides; either may be NULL. */
struct pair {
    const json_t *old, *new;
};

static json_t *set_of_cases(const json_t *records) {
    json_t *set = json_object(), *record;
    size_t i;
    json_array_foreach (records, i, record)
        json_object_set_new(set, case_text(record).chars, json_true());
    return set;
}

static json_t *add_change(struct comparison *comparison, struct pair pair, const char *field,
                          const char *verdict, bool gated) {
    static const char *const identity[] = {"function", "strategy", "build",
                                           "measure",  "n",        "stack_limit_bytes"};
    json_t *change = json_object();
    for (size_t i = 0; i < COUNT_OF(identity); i++)
        json_object_set(change, identity[i],
                        json_object_get(pair.new ? pair.new : pair.old, identity[i]));
    json_object_update_new(change,
                           json_pack("{ss ss sb sO? sO?}", "field", field, "verdict", verdict,
                                     "gated", gated, "old", json_object_get(pair.old, field), "new",
                                     json_object_get(pair.new, field)));
    json_array_append_new(comparison->changes, change);
    return change;
}

static bool is_timed(const json_t *record) {
    return record_is(record, "measure", "time") || record_is(record, "measure", "hyperfine");
}

static bool same_toolchain(const struct comparison *comparison, const json_t *record) {
    return !scope_difference(&comparison->scope, record_text(record, "build"));
}

static bool gates_bytes(const struct comparison *comparison, struct pair pair) {
    return same_toolchain(comparison, pair.new) && !is_timed(pair.new);
}

/* A whole case that has come or gone is one change, not one a record. */
static void compare_lone(struct comparison *comparison, struct pair pair) {
    const json_t *record = pair.old ? pair.old : pair.new;
    if (pair.old && scope_excuses(&comparison->scope, record))
        return;
    struct text key = case_text(record);
    bool whole_case =
        !json_object_get(pair.old ? comparison->new_cases : comparison->old_cases, key.chars);
    if (whole_case && json_object_get(comparison->reported_cases, key.chars))
        return;
    json_t *change = add_change(comparison, pair, "status", pair.old ? "worse" : "new",
                                whole_case || !is_timed(record));
    record_set_text(change, "cause", pair.old ? "vanished" : NULL);
    if (!whole_case)
        return;
    json_object_set_new(comparison->reported_cases, key.chars, json_true());
    json_object_update_new(change,
                           json_pack("{ss sn sn sn}", "field", "case", "measure", "old", "new"));
    json_object_del(change, "n");
    json_object_del(change, "stack_limit_bytes");
}

/* From best to worst: turning back is safe, and a hang does not even end. */
static int severity(const char *status) {
    static const char *const order[] = {"ok", "stack-limit", "stack-overflow", "out-of-memory",
                                        "timeout"};
    int rank = 0;
    while (rank < (int)COUNT_OF(order) && strcmp(order[rank], status) != 0)
        rank++;
    return rank;
}

/* These two return whether the records' figures can be compared. */

static bool compare_run_status(struct comparison *comparison, struct pair pair) {
    int was = severity(record_text(pair.old, "status")),
        is = severity(record_text(pair.new, "status"));
    /* Whether n fits is a matter of bytes. A hang or a failed fit is not, under any toolchain. */
    bool gated = gates_bytes(comparison, pair) || record_is(pair.new, "measure", "growth") ||
                 (record_is(pair.new, "status", "timeout") && !is_timed(pair.new));
    if (is > was || (is == 0 && was > 0))
        json_object_set(add_change(comparison, pair, "status", is ? "worse" : "better", gated),
                        "cause", json_object_get(pair.new, "cause"));
    return was == 0 && is == 0;
}

static bool was_cut_short(const json_t *threshold) {
    return record_is(threshold, "status", "too-slow") ||
           (*record_text(threshold, "stopped_by") && !record_is(threshold, "stopped_by", "range"));
}

static bool compare_threshold_status(struct comparison *comparison, struct pair pair) {
    bool gated = gates_bytes(comparison, pair);
    if (was_cut_short(pair.new)) {
        /* Outside a baseline, a busy machine is enough to cut a search short. */
        if (!was_cut_short(pair.old))
            add_change(
                comparison, pair, "stopped_by", "worse",
                json_is_true(json_object_get(comparison->scope.new_context, "deterministic")));
        return false;
    }
    bool overflowed = record_has_number(pair.old, "overflows_at");
    bool overflows = record_has_number(pair.new, "overflows_at");
    if (record_is_fault(pair.old) || record_is(pair.old, "status", "too-slow") ||
        (overflowed && !overflows)) {
        add_change(comparison, pair, "status", "better", gated && !was_cut_short(pair.old));
        return false;
    }
    if (overflows && !overflowed)
        record_set_text(
            add_change(comparison, pair, "status", "worse", gated), "cause",
            text_of("overflows at %s", count_text(record_count(pair.new, "overflows_at")).chars)
                .chars);
    else if (severity(record_text(pair.new, "limited_by")) >
             severity(record_text(pair.old, "limited_by")))
        record_set_text(add_change(comparison, pair, "limited_by", "worse", gated), "cause",
                        "it no longer turns back");
    /* Where nothing overflowed, completes_at only says how far the search went. */
    return overflowed && overflows;
}

static void compare_growth(struct comparison *comparison, struct pair pair) {
    enum growth_class was = growth_class_named(record_text(pair.old, "growth"));
    enum growth_class is = growth_class_named(record_text(pair.new, "growth"));
    if (was == is)
        return;
    bool gated = same_toolchain(comparison, pair.new) ||
                 !scope_is_up_to_library(&comparison->scope, pair.new);
    json_t *change = add_change(comparison, pair, "growth", is > was ? "worse" : "better", gated);
    if (was == GROWTH_CONSTANT && is == GROWTH_LINEAR)
        record_set_text(change, "cause",
                        text_of("%g bytes a level: was a tail call lost?",
                                record_real(pair.new, "bytes_per_level"))
                            .chars);
}

static void compare_figure(struct comparison *comparison, struct pair pair,
                           const struct figure *figure) {
    bool gated = figure->sense != SHOWN_ONLY && gates_bytes(comparison, pair);
    if (!record_has_number(pair.old, figure->field))
        return;
    if (!record_has_number(pair.new, figure->field)) {
        record_set_text(add_change(comparison, pair, figure->field, "worse", gated), "cause",
                        "vanished");
        return;
    }
    double was = record_real(pair.old, figure->field), is = record_real(pair.new, figure->field);
    if (fabs(is - was) * 100 <= comparison->tolerance * was)
        return;
    bool worse = (is > was) != (figure->sense == MORE_IS_BETTER);
    json_t *change = add_change(comparison, pair, figure->field, worse ? "worse" : "better", gated);
    if (was > 0)
        record_set_real(change, "change_percent", (is - was) * 100 / was);
}

static void compare_value(struct comparison *comparison, struct pair pair, const char *field) {
    const char *was = record_text(pair.old, field), *is = record_text(pair.new, field);
    if (*was && *is && strcmp(was, is) != 0)
        record_set_text(add_change(comparison, pair, field, "worse", true), "cause",
                        "the value changed");
}

static void compare_pair(struct comparison *comparison, struct pair pair) {
    if (pair.old && pair.new)
        json_object_set_new(comparison->shared_builds, record_text(pair.new, "build"), json_true());
    if (record_is_fault(pair.new)) {
        json_object_set(add_change(comparison, pair, "status", "worse", true), "cause",
                        json_object_get(pair.new, "cause"));
        return;
    }
    if (!pair.old || !pair.new) {
        compare_lone(comparison, pair);
        return;
    }
    bool is_threshold = record_is(pair.new, "measure", "threshold");
    if (!(is_threshold ? compare_threshold_status : compare_run_status)(comparison, pair))
        return;
    compare_value(comparison, pair, "value");
    compare_value(comparison, pair, "value_digest");
    if (record_is(pair.new, "measure", "growth"))
        compare_growth(comparison, pair);
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        if (record_is(pair.new, "measure", figures[i].measure))
            compare_figure(comparison, pair, &figures[i]);
}

static size_t count_gated(const json_t *changes, const char *verdict) {
    size_t count = 0, i;
    json_t *change;
    json_array_foreach (changes, i, change)
        count +=
            record_is(change, "verdict", verdict) && json_is_true(json_object_get(change, "gated"));
    return count;
}

json_t *compare_documents(const json_t *old_document, const json_t *new_document,
                          double tolerance_percent) {
    const json_t *old_records = json_object_get(old_document, "results");
    const json_t *new_records = json_object_get(new_document, "results");
    struct comparison comparison = {.scope = scope_of(old_document, new_document),
                                    .tolerance = tolerance_percent,
                                    .changes = json_array(),
                                    .old_cases = set_of_cases(old_records),
                                    .new_cases = set_of_cases(new_records),
                                    .reported_cases = json_object(),
                                    .shared_builds = json_object()};
    json_int_t compared = 0;
    for (size_t o = 0, n = 0;
         o < json_array_size(old_records) || n < json_array_size(new_records);) {
        const json_t *old = json_array_get(old_records, o), *new = json_array_get(new_records, n);
        int order = !old ? 1 : !new ? -1 : record_order(old, new);
        compare_pair(&comparison, (struct pair){order <= 0 ? old : NULL, order >= 0 ? new : NULL});
        o += order <= 0;
        n += order >= 0;
        compared += order == 0;
    }

    json_t *answer = NULL;
    if (compared) {
        char *summary = scope_summary(&comparison.scope, comparison.shared_builds);
        json_int_t worse = (json_int_t)count_gated(comparison.changes, "worse");
        answer = json_pack("{sb sI sI sI sI sf ss sO}", "passed", worse == 0, "compared", compared,
                           "worse", worse, "better",
                           (json_int_t)count_gated(comparison.changes, "better"), "new",
                           (json_int_t)count_gated(comparison.changes, "new"), "tolerance_percent",
                           tolerance_percent, "scope", summary, "changes", comparison.changes);
        free(summary);
    }
    json_decref(comparison.changes);
    json_decref(comparison.old_cases);
    json_decref(comparison.new_cases);
    json_decref(comparison.reported_cases);
    json_decref(comparison.shared_builds);
    scope_free(&comparison.scope);
    return answer;
}
