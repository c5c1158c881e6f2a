/* The result of comparing two documents: what changed, and whether that fails the gate. */
#ifndef RECBENCH_RESULTS_GATE_COMPARISON_H
#define RECBENCH_RESULTS_GATE_COMPARISON_H

#include "results/gate/finding.h"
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

/* The old or the new value of a field. It is a word or a number. A field that is absent has a word
 * of NULL and a number of NAN. */
struct field_value {
    const char *word;
    double number;
};

/* Returns the value of that field. It is absent if the record is NULL, or has no such field. */
struct field_value field_value_of(const struct record *record, enum field field);

struct change {
    /* These point into the two documents. One is NULL if a record has come or gone. */
    const struct record *old;
    const struct record *new;
    /* All the records of that case on each side, from which the cause of the change is found. */
    struct records old_case;
    struct records new_case;
    enum field field;
    enum direction direction;
    /* A gated change counts towards the result, and fails the gate if it is for the worse. Other
     * changes are only shown. */
    bool gated;
    double percent;     /* how far a figure moved, or NAN */
    const char *cause;  /* a permanent text, or NULL */
    bool cycle_changed; /* the change is for the worse, and the recursion cycle differs too */
};

struct comparison {
    struct {
        struct change *items;
        size_t count;
    } changes;
    size_t compared;          /* the number of records that both documents have */
    size_t gated[DIRECTIONS]; /* the number of gated changes in each direction */
    double tolerance_percent;
    bool has_ungated_bytes;       /* some case has another toolchain, so its bytes were not gated */
    const char *scope;            /* one line on what was and was not compared */
    bool scope_has_caveat;        /* that line says more than that everything was gated */
    struct finding_list findings; /* empty until explain.h fills it in */
};

/* Returns the record that names the change: the new one, unless it has vanished. */
static inline const struct record *changed_record(const struct change *change) {
    return change->new ? change->new : change->old;
}

#endif
