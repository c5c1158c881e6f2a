/* The tables of `list` and of the measuring commands. */
#include "cli/table.h"
#include "cli/views.h"
#include "results/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static struct table table_with(const char *const *headings) {
    struct table table = {0};
    for (; *headings; headings++)
        table_column(&table, *headings);
    return table;
}

#define TABLE(...) table_with((const char *[]){__VA_ARGS__, NULL})

const char *growth_text(const json_t *record) {
    return json_object_get(record, "accelerating") ? "faster than linear"
                                                   : record_text(record, "growth");
}

struct text status_text(const json_t *record) {
    const char *cause = record_text(record, "cause");
    struct text where = {""};
    if (record_has_number(record, "failed_at"))
        where = text_of(" at n = %s", count_text(record_count(record, "failed_at")).chars);
    return text_of("%s%s%s%s", record_text(record, "status"), where.chars, *cause ? ": " : "",
                   cause);
}

static void add_case(struct table *table, const json_t *record) {
    table_cell(table, TONE_PLAIN, "%s", record_text(record, "strategy"));
    table_cell(table, TONE_PLAIN, "%s", record_text(record, "build"));
}

static void add_count(struct table *table, const json_t *record, const char *field,
                      const char *unit) {
    if (record_has_number(record, field))
        table_cell(table, TONE_PLAIN, "%s%s", count_text(record_count(record, field)).chars, unit);
    else
        table_cell(table, TONE_PLAIN, "-");
}

static void add_failure(struct table *table, const json_t *record) {
    table_cell(table, record_is_fault(record) ? TONE_BAD : TONE_NOTABLE, "%s",
               record_is(record, "status", "ok") ? "" : status_text(record).chars);
}

/* `builds` are one strategy's cases. */
static void add_listed(struct table *table, struct cases builds) {
    struct cases runnable = cases_available(builds);
    const struct implementation *item = (runnable.count ? runnable : builds).items[0];
    struct names lacking = {0};
    const char *why = NULL;
    for (size_t i = 0; i < builds.count; i++)
        if (builds.items[i]->unavailable) {
            names_add(&lacking, builds.items[i]->build);
            why = builds.items[i]->unavailable;
        }
    char *joined = names_joined(lacking);
    table_cell(table, TONE_PLAIN, "%s", item->function);
    table_cell(table, TONE_PLAIN, "%s", item->strategy);
    table_cell(table, TONE_PLAIN, "%s", or_empty(item->algorithm));
    if (why)
        table_cell(table, TONE_NOTABLE, "%s%sNot in %s: %s", or_empty(item->summary),
                   item->summary ? ". " : "", joined, why);
    else
        table_cell(table, TONE_PLAIN, "%s", or_empty(item->summary));
    free(joined);
    names_free(&lacking);
    cases_free(&runnable);
}

void view_list(struct cases cases) {
    struct table table = TABLE("function", "strategy", "algorithm", "summary");
    struct names functions = cases_functions(cases);
    for (size_t f = 0; f < functions.count; f++) {
        struct cases own = cases_where(cases, functions.items[f], NULL, NULL);
        struct names strategies = cases_strategies(own);
        for (size_t s = 0; s < strategies.count; s++)
            add_listed(&table, cases_where(own, NULL, strategies.items[s], NULL));
    }
    table_print(&table);
    printf("\nBuilds: %s\n", names_joined(cases_builds(cases)));
}

void view_stack(const json_t *records) {
    struct table table =
        TABLE("strategy", "build", ">n", ">peak stack", ">peak heap", ">allocations", "status");
    size_t i;
    json_t *record;
    json_array_foreach (records, i, record) {
        add_case(&table, record);
        add_count(&table, record, "n", "");
        add_count(&table, record, "peak_stack_bytes", " B");
        add_count(&table, record, "peak_heap_bytes", " B");
        add_count(&table, record, "allocations", "");
        add_failure(&table, record);
    }
    table_print(&table);
}

static void add_growth(struct table *table, const json_t *record) {
    bool gallery = catalog_function(record_text(record, "function"))->gallery;
    if (!record_is(record, "status", "ok"))
        add_failure(table, record);
    else if (json_object_get(record, "accelerating"))
        table_cell(table, TONE_BAD, "%s", growth_text(record));
    else if (record_is(record, "growth", "linear"))
        table_cell(table, TONE_NOTABLE, "%s, %.10g B", gallery ? "call" : "linear",
                   round(record_real(record, "bytes_per_level") * 10) / 10);
    else
        table_cell(table, TONE_GOOD, "%s",
                   gallery && record_is(record, "growth", "constant")
                       ? "jump"
                       : record_text(record, "growth"));
}

static const json_t *record_of_case(const json_t *records, const char *strategy,
                                    const char *build) {
    size_t i;
    json_t *record;
    json_array_foreach (records, i, record)
        if (record_is(record, "strategy", strategy) && record_is(record, "build", build))
            return record;
    return NULL;
}

void view_growth(struct cases cases, const json_t *records) {
    struct names strategies = cases_strategies(cases), builds = cases_builds(cases);
    struct table table = TABLE("strategy");
    for (size_t b = 0; b < builds.count; b++)
        table_column(&table, builds.items[b]);
    bool has_sizes = false;
    for (size_t s = 0; s < strategies.count; s++) {
        table_cell(&table, TONE_PLAIN, "%s", strategies.items[s]);
        for (size_t b = 0; b < builds.count; b++) {
            const json_t *record = record_of_case(records, strategies.items[s], builds.items[b]);
            has_sizes |= record_is(record, "growth", "linear");
            if (record)
                add_growth(&table, record);
            else
                table_cell(&table, TONE_PLAIN, "unavailable");
        }
    }
    table_print(&table);
    if (has_sizes)
        puts("\nSizes are bytes of stack a level.");
}

static struct text threshold_note(const json_t *record) {
    const char *stop = record_is(record, "stopped_by", "out-of-memory") ? "memory" : "time";
    if (record_has_number(record, "estimated_at"))
        return text_of("estimated at about %s; not witnessed, for lack of %s",
                       count_text(record_count(record, "estimated_at")).chars, stop);
    if (record_is(record, "status", "irregular"))
        return text_of("a larger n fits where a smaller one does not");
    if (record_is(record, "limited_by", "stack-limit"))
        return text_of("turns back by itself");
    if (json_object_get(record, "still_growing"))
        return text_of("stack grows slowly; no larger n was tried");
    if (record_is(record, "stopped_by", "range"))
        return text_of("stack does not grow toward the limit");
    return *record_text(record, "stopped_by") ? text_of("stopped for lack of %s", stop)
                                              : (struct text){""};
}

void view_threshold(const json_t *records) {
    struct table table =
        TABLE("strategy", "build", ">stack", ">completes at", ">overflows at", "status", "note");
    size_t i;
    json_t *record;
    json_array_foreach (records, i, record) {
        add_case(&table, record);
        table_cell(&table, TONE_PLAIN, "%s",
                   size_text(record_real(record, "stack_limit_bytes")).chars);
        add_count(&table, record, "completes_at", "");
        add_count(&table, record, "overflows_at", "");
        enum tone tone = record_is(record, "status", "none") ? TONE_GOOD : TONE_NOTABLE;
        table_cell(&table, record_is_fault(record) ? TONE_BAD : tone, "%s",
                   status_text(record).chars);
        table_cell(&table, TONE_PLAIN, "%s", threshold_note(record).chars);
    }
    table_print(&table);
}

static const char *algorithm_of(const json_t *record, const char *strategy_field) {
    const struct implementation *item =
        catalog_find(record_text(record, "function"), record_text(record, strategy_field),
                     record_text(record, "build"), false);
    return item ? item->algorithm : NULL;
}

static void add_time_note(struct table *table, const json_t *record) {
    const char *own = algorithm_of(record, "strategy"), *other = algorithm_of(record, "baseline");
    if (!record_is(record, "status", "ok"))
        add_failure(table, record);
    else if (own && other && strcmp(own, other) != 0)
        table_cell(table, TONE_PLAIN, "another algorithm: %s", own);
    else
        table_cell(table, TONE_PLAIN, "%s", "");
}

void view_time(const json_t *records) {
    size_t i;
    json_t *record;
    struct text heading = text_of(">ratio");
    json_array_foreach (records, i, record)
        if (*record_text(record, "baseline"))
            heading = text_of(">ratio to %s", record_text(record, "baseline"));
    struct table table =
        TABLE("strategy", "build", ">n", ">time", heading.chars, ">95% interval", "note");
    json_array_foreach (records, i, record) {
        add_case(&table, record);
        add_count(&table, record, "n", "");
        bool timed = record_has_number(record, "median_ns");
        bool paired = record_has_number(record, "ratio");
        double ratio = record_real(record, "ratio");
        int decimals = ratio < 0.01 ? 6 : ratio < 100 ? 3 : 0;
        table_cell(&table, TONE_PLAIN, "%s",
                   timed ? duration_text(record_real(record, "median_ns")).chars : "-");
        table_cell(&table, TONE_PLAIN, "%s", paired ? text_of("%.*f", decimals, ratio).chars : "-");
        table_cell(&table, TONE_PLAIN, "%s",
                   paired ? text_of("%.*f to %.*f", decimals, record_real(record, "ratio_low"),
                                    decimals, record_real(record, "ratio_high"))
                                .chars
                          : "-");
        add_time_note(&table, record);
    }
    table_print(&table);
}
