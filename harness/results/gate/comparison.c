#include "results/gate/comparison.h"

#include <math.h>

static struct side word(const char *text) {
    return (struct side){text, NAN};
}

static struct side count(unsigned long value) {
    return (struct side){NULL, value == NONE ? NAN : (double)value};
}

struct side side_of(const struct record *record, enum field field) {
    switch (record ? field : FIELD_CASE) {
    case FIELD_STATUS:
        return word(status_names[record->status]);
    case FIELD_GROWTH:
        return word(growth_class_names[record->growth.kind]);
    case FIELD_BYTES_PER_LEVEL:
        return (struct side){NULL, record->growth.bytes_per_level};
    case FIELD_VERDICT:
        return word(verdict_names[record->threshold.verdict]);
    case FIELD_COMPLETES_AT:
        return count(record->threshold.completes_at);
    case FIELD_MAX_N:
        return count(record->threshold.max_n);
    case FIELD_PEAK_STACK:
        return count(record->peak_stack_bytes);
    case FIELD_PEAK_HEAP:
        return count(record->peak_heap_bytes);
    case FIELD_ALLOCATIONS:
        return count(record->allocations);
    case FIELD_INSTRUCTIONS:
        return count(record->instructions);
    case FIELD_TIME:
        return (struct side){NULL, record->time.median_ns};
    case FIELD_VALUE:
        return word(record->value);
    case FIELD_VALUE_DIGEST:
        return word(record->value_digest);
    default:
        return word(NULL);
    }
}
