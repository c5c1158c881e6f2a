#include "results/gate/comparison.h"

#include <math.h>

static struct side word(const char *text) {
    return (struct side){text, NAN};
}

static struct side count(unsigned long value) {
    return (struct side){NULL, value == NONE ? NAN : (double)value};
}

static struct side real(double value) {
    return (struct side){NULL, value};
}

static const struct side absent = {NULL, NAN};

static struct side side_of_stack(const struct stack_figures *stack, enum field field) {
    switch (field) {
    case FIELD_PEAK_STACK:
        return count(stack->peak_stack_bytes);
    case FIELD_PEAK_HEAP:
        return count(stack->peak_heap_bytes);
    case FIELD_ALLOCATIONS:
        return count(stack->allocations);
    case FIELD_VALUE_DIGEST:
        return word(stack->value_digest);
    default:
        return absent;
    }
}

static struct side side_of_growth(const struct growth *growth, enum field field) {
    switch (field) {
    case FIELD_GROWTH:
        return word(growth_class_names[growth->kind]);
    case FIELD_BYTES_PER_LEVEL:
        return real(growth->bytes_per_level);
    default:
        return absent;
    }
}

static struct side side_of_threshold(const struct threshold *threshold, enum field field) {
    switch (field) {
    case FIELD_VERDICT:
        return word(verdict_names[threshold->verdict]);
    case FIELD_COMPLETES_AT:
        return count(threshold->completes_at);
    case FIELD_MAX_N:
        return count(threshold->max_n);
    case FIELD_PEAK_STACK:
        return count(threshold->peak_stack_bytes);
    default:
        return absent;
    }
}

struct side side_of(const struct record *record, enum field field) {
    if (!record)
        return absent;
    if (field == FIELD_STATUS)
        return word(status_word(record));
    switch (record->measure) {
    case MEASURE_STACK:
        return side_of_stack(&record->stack, field);
    case MEASURE_GROWTH:
        return side_of_growth(&record->growth, field);
    case MEASURE_THRESHOLD:
        return side_of_threshold(&record->threshold, field);
    case MEASURE_TIME:
    case MEASURE_COLD_TIME:
        return field == FIELD_TIME ? real(record->time.median_ns) : absent;
    case MEASURE_HYPERFINE:
        return field == FIELD_TIME ? real(record->hyperfine.median_ns) : absent;
    case MEASURE_INSTRUCTIONS:
        return field == FIELD_INSTRUCTIONS ? count(record->instructions) : absent;
    case MEASURE_VALUE:
        return field == FIELD_VALUE ? word(record->value) : absent;
    default:
        return absent;
    }
}
