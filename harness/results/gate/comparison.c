/* Reads any field of any record in one form, so that the rules and the tables need not know which
 * measure holds which field. */
#include "results/gate/comparison.h"

#include <math.h>

static const struct field_value absent = {.word = NULL, .number = NAN};

static struct field_value word_value(const char *text) {
    return (struct field_value){.word = text, .number = NAN};
}

static struct field_value count_value(unsigned long value) {
    return value == NONE ? absent : (struct field_value){.number = (double)value};
}

static struct field_value number_value(double value) {
    return (struct field_value){.number = value};
}

static struct field_value value_in_stack(const struct stack_figures *stack, enum field field) {
    switch (field) {
    case FIELD_PEAK_STACK:
        return count_value(stack->peak_stack_bytes);
    case FIELD_PEAK_HEAP:
        return count_value(stack->peak_heap_bytes);
    case FIELD_ALLOCATIONS:
        return count_value(stack->allocations);
    case FIELD_VALUE_DIGEST:
        return word_value(stack->value_digest);
    default:
        return absent;
    }
}

static struct field_value value_in_growth(const struct growth *growth, enum field field) {
    switch (field) {
    case FIELD_GROWTH:
        return word_value(growth_class_names[growth->kind]);
    case FIELD_BYTES_PER_LEVEL:
        return number_value(growth->bytes_per_level);
    default:
        return absent;
    }
}

static struct field_value value_in_threshold(const struct threshold *threshold, enum field field) {
    switch (field) {
    case FIELD_VERDICT:
        return word_value(verdict_names[threshold->verdict]);
    case FIELD_COMPLETES_AT:
        return count_value(threshold->completes_at);
    case FIELD_MAX_N:
        return count_value(threshold->max_n);
    case FIELD_PEAK_STACK:
        return count_value(threshold->peak_stack_bytes);
    default:
        return absent;
    }
}

struct field_value field_value_of(const struct record *record, enum field field) {
    if (!record)
        return absent;
    if (field == FIELD_STATUS)
        return word_value(status_word(record));
    switch (record->measure) {
    case MEASURE_STACK:
        return value_in_stack(&record->stack, field);
    case MEASURE_GROWTH:
        return value_in_growth(&record->growth, field);
    case MEASURE_THRESHOLD:
        return value_in_threshold(&record->threshold, field);
    case MEASURE_TIME:
    case MEASURE_COLD_TIME:
        return field == FIELD_TIME ? number_value(record->time.median_ns) : absent;
    case MEASURE_HYPERFINE:
        return field == FIELD_TIME ? number_value(record->hyperfine.median_ns) : absent;
    case MEASURE_INSTRUCTIONS:
        return field == FIELD_INSTRUCTIONS ? count_value(record->instructions) : absent;
    case MEASURE_VALUE:
        return field == FIELD_VALUE ? word_value(record->value) : absent;
    default:
        return absent;
    }
}
