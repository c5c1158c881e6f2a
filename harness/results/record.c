#include "results/record.h"

#include "base/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct record record_new(struct case_name name, enum measure measure, enum status status) {
    return (struct record){
        .name = name,
        .measure = measure,
        .status = status,
        .n = NONE,
        .stack_limit_bytes = NONE,
        .failed_at = NONE,
        .peak_stack_bytes = NONE,
        .peak_heap_bytes = NONE,
        .allocations = NONE,
        .instructions = NONE,
        .growth = {.bytes_per_level = NAN, .from_n = NONE, .to_n = NONE},
        .threshold = {.completes_at = NONE,
                      .refuses_at = NONE,
                      .overflows_at = NONE,
                      .tried_to = NONE,
                      .max_n = NONE,
                      .safe_limit = NONE,
                      .estimated_at = NONE,
                      .reserve_bytes = NONE,
                      .own_stack_bytes = NONE,
                      .run_count = NONE,
                      .cycle_levels = NONE,
                      .bytes_per_level = NAN},
        .time = {.median_ns = NAN,
                 .page_faults = NONE,
                 .min_ns = NAN,
                 .max_ns = NAN,
                 .in_process_ns = NAN,
                 .stack_bytes = NONE,
                 .ratio = NAN,
                 .ratio_low = NAN,
                 .ratio_high = NAN,
                 .samples = NONE,
                 .processes = NONE,
                 .ratio_digits = NONE},
    };
}

int case_order(struct case_name a, struct case_name b) {
    int order = strcmp(a.function, b.function);
    if (!order)
        order = strcmp(a.strategy, b.strategy);
    return order ?: strcmp(a.build, b.build) ?: shape_order(a.shape, b.shape);
}

int record_order(const struct record *a, const struct record *b) {
    int order = case_order(a->name, b->name);
    if (!order)
        order = count_order(a->measure, b->measure);
    if (!order)
        order = count_order(a->n, b->n);
    return order ? order : count_order(a->stack_limit_bytes, b->stack_limit_bytes);
}

static int by_identity(const void *a, const void *b) {
    return record_order(a, b);
}

void records_sort(struct records records) {
    if (records.count)
        qsort(records.items, records.count, sizeof *records.items, by_identity);
}

bool same_cycle(struct cycle a, struct cycle b) {
    for (size_t i = 0; i < a.count && a.count == b.count; i++)
        if (a.items[i].bytes != b.items[i].bytes ||
            !same_text(a.items[i].function, b.items[i].function))
            return false;
    return a.count == b.count;
}

const char *case_text(struct case_name name) {
    if (name.kind == SUBJECT_PROGRAM)
        return permanent_text("%s", name.function);
    return permanent_text("%s %s %s", name.function, name.strategy, name.build);
}

const char *case_and_shape_text(struct case_name name) {
    const char *label = shape_label(name.shape);
    return *label ? permanent_text("%s %s", case_text(name), label) : case_text(name);
}

const char *stack_text(size_t stack_bytes) {
    return stack_bytes == UNLIMITED_STACK ? "unlimited" : size_text((double)stack_bytes);
}

const char *status_text(const struct record *record) {
    const char *where = "";
    if (record->failed_at != NONE)
        where = permanent_text(" at n = %s", count_text(record->failed_at));
    return permanent_text("%s%s%s%s", status_names[record->status], where,
                          record->cause ? ": " : "", record->cause ? record->cause : "");
}

bool is_as_good_as_equal(const struct timing *time) {
    return fabs(time->ratio - 1) < 0.01 || (time->ratio_low <= 1 && 1 <= time->ratio_high);
}
