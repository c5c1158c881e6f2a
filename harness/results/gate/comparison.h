/* What changed between two documents, and whether that fails the gate. */
#ifndef RECBENCH_RESULTS_GATE_COMPARISON_H
#define RECBENCH_RESULTS_GATE_COMPARISON_H

#include "results/record.h"

enum direction { WORSE, BETTER, NEW, DIRECTIONS };

/* What a change is about. FIELD_CASE is a whole case that has come or gone. */
enum field {
    FIELD_CASE,
    FIELD_STATUS,
    FIELD_GROWTH,
    FIELD_BYTES_PER_LEVEL,
    FIELD_VERDICT,
    FIELD_COMPLETES_AT,
    FIELD_MAX_N,
    FIELD_PEAK_STACK,
    FIELD_PEAK_HEAP,
    FIELD_ALLOCATIONS,
    FIELD_INSTRUCTIONS,
    FIELD_TIME,
    FIELD_VALUE,
    FIELD_VALUE_DIGEST,
    FIELDS,
};

/* One side of a change: a word, or else a number, or neither if that is NAN. */
struct side {
    const char *word;
    double number;
};

/* The value of that field in the record, which may be NULL, or of a measure without that field. */
struct side side_of(const struct record *record, enum field field);

struct change {
    const struct record *old, *new; /* one of them may be NULL */
    enum field field;
    enum direction direction;
    bool gated;
    double percent;    /* or NAN */
    const char *cause; /* or NULL */
    bool cycle_changed;
};

struct comparison {
    struct {
        struct change *items;
        size_t count;
    } changes;
    size_t compared, gated[DIRECTIONS];
    double tolerance_percent;
    bool leaves_out_bytes; /* of some case, under another toolchain */
    const char *scope;     /* one line on what was and was not compared */
};

static inline const struct record *changed_record(const struct change *change) {
    return change->new ? change->new : change->old;
}

#endif
