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
                      .reach = NONE,
                      .safe_limit = NONE,
                      .estimated_at = NONE,
                      .reserve_bytes = NONE,
                      .own_stack_bytes = NONE,
                      .probes = NONE,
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

struct record record_of_run(struct case_name name, enum measure measure,
                            const struct observation *run) {
    struct record record = record_new(name, measure, run->status);
    record.n = run->n;
    record.cause = run->cause;
    record.problem = run->problem;
    return record;
}

int case_order(struct case_name a, struct case_name b) {
    int order = strcmp(a.function, b.function);
    if (!order)
        order = strcmp(a.strategy, b.strategy);
    return order ?: strcmp(a.build, b.build) ?: shape_order(a.shape, b.shape);
}

static int count_order(unsigned long a, unsigned long b) {
    return (a > b) - (a < b);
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

struct text case_text(struct case_name name) {
    if (name.kind == SUBJECT_PROGRAM)
        return text_of("%s", name.function);
    return text_of("%s %s %s", name.function, name.strategy, name.build);
}

struct text part_text(struct bytes part) {
    enum { SHOWN_BYTES = 28 };
    const char *shown =
        escaped((struct bytes){part.data, part.length < SHOWN_BYTES ? part.length : SHOWN_BYTES});
    return text_of("'%s'%s", shown, part.length > SHOWN_BYTES ? ".." : "");
}

struct text case_and_shape_text(struct case_name name) {
    const struct shape *shape = name.shape ?: &(struct shape){0};
    struct bytes close = shape->parts[CLOSE];
    if (is_a_nest(shape))
        return text_of("%s %s%s%s", case_text(name).chars, part_text(shape->parts[OPEN]).chars,
                       close.length ? " " : "", close.length ? part_text(close).chars : "");
    const char *origin = shape->generator ?: shape->sample;
    return origin ? text_of("%s <%.40s>", case_text(name).chars, origin) : case_text(name);
}

struct text stack_text(size_t stack_bytes) {
    return stack_bytes == UNLIMITED_STACK ? text_of("unlimited") : size_text((double)stack_bytes);
}

struct text status_text(const struct record *record) {
    struct text where = {""};
    if (record->failed_at != NONE)
        where = text_of(" at n = %s", count_text(record->failed_at).chars);
    return text_of("%s%s%s%s", status_names[record->status], where.chars, record->cause ? ": " : "",
                   record->cause ? record->cause : "");
}

bool is_as_good_as_equal(const struct timing *time) {
    return fabs(time->ratio - 1) < 0.01 || (time->ratio_low <= 1 && 1 <= time->ratio_high);
}
