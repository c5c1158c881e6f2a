/* Makes records, puts them in order, and names them in messages. */
#include "results/record.h"

#include "base/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A blank struct has every figure absent. Zero would be a figure. */

static const struct stack_figures blank_stack = {
    .peak_stack_bytes = NONE,
    .peak_heap_bytes = NONE,
    .allocations = NONE,
};

static const struct growth blank_growth = {.bytes_per_level = NAN, .from_n = NONE, .to_n = NONE};

static const struct threshold blank_threshold = {
    .peak_stack_bytes = NONE,
    .completes_at = NONE,
    .refuses_at = NONE,
    .overflows_at = NONE,
    .tried_to = NONE,
    .max_n = NONE,
    .safe_limit = NONE,
    .safe_limit_in_every_build = NONE,
    .estimated_at = NONE,
    .reserve_bytes = NONE,
    .own_stack_bytes = NONE,
    .run_count = NONE,
    .cycle_levels = NONE,
    .bytes_per_level = NAN,
};

static const struct timing blank_time = {
    .median_ns = NAN,
    .ratio = NAN,
    .ratio_low = NAN,
    .ratio_high = NAN,
    .samples = NONE,
    .processes = NONE,
    .page_faults = NONE,
    .ratio_digits = NONE,
};

static const struct hyperfine_figures blank_hyperfine = {
    .median_ns = NAN,
    .min_ns = NAN,
    .max_ns = NAN,
    .samples = NONE,
    .in_process_ns = NAN,
    .stack_bytes = NONE,
};

struct record record_new(struct case_name name, enum measure measure, enum status status) {
    struct record record = {
        .name = name,
        .measure = measure,
        .n = NONE,
        .stack_limit_bytes = NONE,
        .status = status,
        .failed_at = NONE,
    };
    switch (measure) {
    case MEASURE_STACK:
        record.stack = blank_stack;
        break;
    case MEASURE_GROWTH:
        record.growth = blank_growth;
        break;
    case MEASURE_THRESHOLD:
        record.threshold = blank_threshold;
        break;
    case MEASURE_TIME:
    case MEASURE_COLD_TIME:
        record.time = blank_time;
        break;
    case MEASURE_HYPERFINE:
        record.hyperfine = blank_hyperfine;
        break;
    case MEASURE_INSTRUCTIONS:
        record.instructions = NONE;
        break;
    case MEASURE_VALUE:
        record.value = NULL;
        break;
    case MEASURE_CALL_TRACE:
        record.call_trace = (struct stored_call_trace){0};
        break;
    case MEASURE_ASM:
        record.machine_code = (struct stored_machine_code){0};
        break;
    case MEASURES:
        break;
    }
    return record;
}

struct cycle record_cycle(const struct record *record) {
    if (record->measure == MEASURE_THRESHOLD)
        return record->threshold.cycle;
    if (record->measure == MEASURE_STACK)
        return record->stack.cycle;
    return (struct cycle){0};
}

const char *record_process(const struct record *record) {
    if (record->measure == MEASURE_THRESHOLD)
        return record->threshold.process;
    if (record->measure == MEASURE_STACK)
        return record->stack.process;
    return NULL;
}

const struct saved_check *record_saved_check(const struct record *record) {
    return record->measure == MEASURE_THRESHOLD ? record->threshold.saved_check : NULL;
}

size_t size_of_deepest_stack(const struct record *record) {
    if (record->threshold.own_stack_bytes != NONE)
        return record->threshold.own_stack_bytes;
    return record->stack_limit_bytes;
}

const char *status_word(const struct record *record) {
    if (record->measure == MEASURE_THRESHOLD && !is_fault(record->status))
        return boundary_names[record->threshold.boundary];
    return status_names[record->status];
}

static bool set_boundary_from_word(struct record *record, const char *word) {
    for (enum boundary boundary = 0; boundary < BOUNDARIES; boundary++) {
        if (same_text(word, boundary_names[boundary])) {
            record->status = STATUS_OK;
            record->threshold.boundary = boundary;
            return true;
        }
    }
    return false;
}

bool set_status_from_word(struct record *record, const char *word) {
    bool is_threshold = record->measure == MEASURE_THRESHOLD;
    for (enum status status = 0; status < STATUSES; status++) {
        if (same_text(word, status_names[status])) {
            record->status = status;
            /* The only statuses that a threshold stores are faults. */
            return !is_threshold || is_fault(status);
        }
    }
    return is_threshold && set_boundary_from_word(record, word);
}

int case_order(struct case_name a, struct case_name b) {
    int order = strcmp(a.function, b.function);
    if (order == 0)
        order = strcmp(a.strategy, b.strategy);
    if (order == 0)
        order = strcmp(a.build, b.build);
    if (order == 0)
        order = shape_order(a.shape, b.shape);
    return order;
}

/* One sample may show several untested recursions, and no two of them share a function. */
static int untested_order(const struct record *a, const struct record *b) {
    if (a->measure != MEASURE_THRESHOLD || !a->threshold.untested || !b->threshold.untested)
        return 0;
    /* A damaged file may have such a record with no function. */
    if (a->threshold.cycle.count == 0 || b->threshold.cycle.count == 0)
        return count_order(a->threshold.cycle.count, b->threshold.cycle.count);
    const struct frame *a_first = &a->threshold.cycle.items[0];
    const struct frame *b_first = &b->threshold.cycle.items[0];
    int order = strcmp(a_first->function ?: "", b_first->function ?: "");
    if (order == 0)
        order = count_order(a_first->offset, b_first->offset);
    return order;
}

int record_order(const struct record *a, const struct record *b) {
    int order = case_order(a->name, b->name);
    if (order == 0)
        order = count_order(a->measure, b->measure);
    if (order == 0)
        order = count_order(a->n, b->n);
    if (order == 0)
        order = count_order(a->stack_limit_bytes, b->stack_limit_bytes);
    if (order == 0)
        order = untested_order(a, b);
    return order;
}

static int by_identity(const void *a, const void *b) {
    return record_order(a, b);
}

void records_sort(struct records records) {
    /* An empty list may have a NULL array, which qsort does not allow. */
    if (records.count > 0)
        qsort(records.items, records.count, sizeof *records.items, by_identity);
}

bool same_cycle(struct cycle a, struct cycle b) {
    if (a.count != b.count)
        return false;
    for (size_t i = 0; i < a.count; i++) {
        if (a.items[i].bytes != b.items[i].bytes ||
            !same_text(a.items[i].function, b.items[i].function))
            return false;
    }
    return true;
}

const char *case_text(struct case_name name) {
    if (name.kind == SUBJECT_PROGRAM)
        return permanent_text("%s", name.function);
    return permanent_text("%s %s %s", name.function, name.strategy, name.build);
}

const char *case_and_shape_text(struct case_name name) {
    const char *label = shape_label(name.shape);
    if (*label == '\0')
        return case_text(name);
    return permanent_text("%s %s", case_text(name), label);
}

const char *stack_text(size_t stack_bytes) {
    return stack_bytes == UNLIMITED_STACK ? "unlimited" : size_text((double)stack_bytes);
}

const char *status_text(const struct record *record) {
    const char *text = status_word(record);
    if (record->failed_at != NONE)
        text = permanent_text("%s at n = %s", text, count_text(record->failed_at));
    if (record->cause)
        text = permanent_text("%s: %s", text, record->cause);
    return text;
}

bool is_as_good_as_equal(const struct timing *time) {
    /* Two copies of the same code can be timed about this far apart. */
    const double least_real_difference = 0.01;
    bool is_near_one = fabs(time->ratio - 1) < least_real_difference;
    bool interval_holds_one = time->ratio_low <= 1 && 1 <= time->ratio_high;
    return is_near_one || interval_holds_one;
}
