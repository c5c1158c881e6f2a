/* Reads any field of any record in one form, so that the rules and the tables need not know which
 * measure holds which field. */
#include "results/gate/comparison.h"

#include <math.h>

static const struct side absent = {.word = NULL, .number = NAN};

static struct side word_side(const char *text) {
    return (struct side){.word = text, .number = NAN};
}

static struct side count_side(unsigned long value) {
    return value == NONE ? absent : (struct side){.number = (double)value};
}

static struct side number_side(double value) {
    return (struct side){.number = value};
}

static struct side side_of_stack(const struct stack_figures *stack, enum field field) {
    switch (field) {
    case FIELD_PEAK_STACK:
        return count_side(stack->peak_stack_bytes);
    case FIELD_PEAK_HEAP:
        return count_side(stack->peak_heap_bytes);
    case FIELD_ALLOCATIONS:
        return count_side(stack->allocations);
    case FIELD_VALUE_DIGEST:
        return word_side(stack->value_digest);
    default:
        return absent;
    }
}

static struct side side_of_growth(const struct growth *growth, enum field field) {
    switch (field) {
    case FIELD_GROWTH:
        return word_side(growth_class_names[growth->kind]);
    case FIELD_BYTES_PER_LEVEL:
        return number_side(growth->bytes_per_level);
    default:
        return absent;
    }
}

static struct side side_of_threshold(const struct threshold *threshold, enum field field) {
    switch (field) {
    case FIELD_VERDICT:
        return word_side(verdict_names[threshold->verdict]);
    case FIELD_COMPLETES_AT:
        return count_side(threshold->completes_at);
    case FIELD_MAX_N:
        return count_side(threshold->max_n);
    case FIELD_PEAK_STACK:
        return count_side(threshold->peak_stack_bytes);
    default:
        return absent;
    }
}

struct side side_of(const struct record *record, enum field field) {
    if (!record)
        return absent;
    if (field == FIELD_STATUS)
        return word_side(status_word(record));
    switch (record->measure) {
    case MEASURE_STACK:
        return side_of_stack(&record->stack, field);
    case MEASURE_GROWTH:
        return side_of_growth(&record->growth, field);
    case MEASURE_THRESHOLD:
        return side_of_threshold(&record->threshold, field);
    case MEASURE_TIME:
    case MEASURE_COLD_TIME:
        return field == FIELD_TIME ? number_side(record->time.median_ns) : absent;
    case MEASURE_HYPERFINE:
        return field == FIELD_TIME ? number_side(record->hyperfine.median_ns) : absent;
    case MEASURE_INSTRUCTIONS:
        return field == FIELD_INSTRUCTIONS ? count_side(record->instructions) : absent;
    case MEASURE_VALUE:
        return field == FIELD_VALUE ? word_side(record->value) : absent;
    default:
        return absent;
    }
}
