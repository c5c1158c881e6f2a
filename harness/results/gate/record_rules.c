/* Compares the two versions of a record: first whether both exist, then how their runs ended, and
 * then what they measured. Thresholds have rules of their own, in thresholds.c. */
#include "results/gate/record_rules.h"

#include "base/memory.h"
#include "results/gate/figures.h"
#include "results/gate/thresholds.h"

/* ---- How the runs ended */

/* A change to a status with a higher number is a change for the worse. */
static const int severity[STATUSES] = {
    [STATUS_OK] = 0,           [STATUS_REFUSED] = 1,
    [STATUS_OVERFLOW] = 2,     [STATUS_OUT_OF_MEMORY] = 3,
    [STATUS_INCONCLUSIVE] = 4, [STATUS_TIMEOUT] = 5,
    [STATUS_WRONG_VALUE] = 6,  [STATUS_CRASHED] = 7,
};

/* Whether a run that was refused completes, and the new search found no limit at any other n. */
static bool has_lost_its_limit(const struct case_pair *sides, struct record_pair pair) {
    if (pair.old->status != STATUS_REFUSED || pair.new->status != STATUS_OK)
        return false;
    if (is_timed(pair.new->measure))
        return false;
    bool was_searched = first_of_measure(sides->new, MEASURE_THRESHOLD) != NULL;
    return was_searched && !shows_a_limit(sides->new);
}

static bool has_worse_status(struct record_pair pair) {
    /* If a growth record had no class before, only a hang makes it worse. */
    bool had_no_class = pair.old->measure == MEASURE_GROWTH && pair.old->status != STATUS_OK;
    if (had_no_class && pair.new->status != STATUS_TIMEOUT)
        return false;
    return severity[pair.new->status] > severity[pair.old->status];
}

static bool has_better_status(struct record_pair pair) {
    return survived(pair.new->status) && severity[pair.new->status] < severity[pair.old->status];
}

static bool gates_worse_status(const struct case_pair *sides, const struct record *new) {
    bool is_growth = new->measure == MEASURE_GROWTH;
    bool is_inconclusive = new->status == STATUS_INCONCLUSIVE;
    if (is_timed(new->measure))
        return false;
    /* A count that could not be taken says nothing about the code. */
    if (new->measure == MEASURE_INSTRUCTIONS && is_inconclusive)
        return false;
    /* A limit can be so low that the stack shows no growth class below it. */
    bool is_effect_of_limit = new->status == STATUS_REFUSED || (is_growth && is_inconclusive);
    if (is_effect_of_limit && sides->limit_ended_an_overflow)
        return false;

    /* A hang or a lost growth class is a regression under any toolchain. */
    if (new->status == STATUS_TIMEOUT || (is_growth && sides->gates_classes))
        return true;
    /* Whether one n fits is a matter of bytes, which belong to a toolchain. */
    return sides->same_toolchain;
}

static void compare_status(const struct case_pair *sides, struct record_pair pair) {
    struct ruling ruling = {.field = FIELD_STATUS};
    if (has_lost_its_limit(sides, pair)) {
        ruling.direction = WORSE;
        ruling.gated = sides->gates_classes;
        ruling.cause = REMARK_LIMIT_LOST;
    } else if (has_worse_status(pair)) {
        ruling.direction = WORSE;
        ruling.gated = gates_worse_status(sides, pair.new);
        ruling.cause = pair.new->cause;
    } else if (has_better_status(pair)) {
        ruling.direction = BETTER;
        ruling.gated = sides->same_toolchain && !is_timed(pair.new->measure);
        if (pair.old->status == STATUS_REFUSED && limit_was_raised(sides)) {
            ruling.direction = NEW;
            ruling.cause = REMARK_LIMIT_RAISED;
        }
    } else {
        return;
    }
    add_change(sides, pair, ruling);
}

/* ---- What the runs measured */

/* Both records have STATUS_OK, and so both have a class. */
static void compare_growth(const struct case_pair *sides, struct record_pair pair) {
    const struct growth *old = &pair.old->growth;
    const struct growth *new = &pair.new->growth;
    if (old->kind == new->kind) {
        /* If the case has stack records, their peaks already show a change of slope. */
        if (new->kind == GROWTH_LINEAR && !first_of_measure(sides->new, MEASURE_STACK))
            compare_figure(sides, pair, FIELD_BYTES_PER_LEVEL);
        return;
    }
    struct ruling ruling = {.field = FIELD_GROWTH,
                            .direction = new->kind > old->kind ? WORSE : BETTER,
                            .gated = sides->gates_classes};
    if (old->kind == GROWTH_CONSTANT && new->kind == GROWTH_LINEAR)
        ruling.cause =
            permanent_text("%g bytes per level: was a tail call lost?", new->bytes_per_level);
    add_change(sides, pair, ruling);
}

static void compare_value(const struct case_pair *sides, struct record_pair pair,
                          enum field field) {
    const char *old = field_value_of(pair.old, field).word;
    const char *new = field_value_of(pair.new, field).word;
    if (!old || !new || same_text(old, new))
        return;
    struct ruling ruling = {
        .field = field, .direction = WORSE, .gated = true, .cause = "the value changed"};
    add_change(sides, pair, ruling);
}

/* A field that the measure does not have is absent on both sides, and so shows no change. */
static void compare_measurements(const struct case_pair *sides, struct record_pair pair) {
    compare_value(sides, pair, FIELD_VALUE);
    compare_value(sides, pair, FIELD_VALUE_DIGEST);
    if (pair.new->measure == MEASURE_GROWTH)
        compare_growth(sides, pair);
    compare_figure(sides, pair, FIELD_PEAK_STACK);
    compare_figure(sides, pair, FIELD_PEAK_HEAP);
    compare_figure(sides, pair, FIELD_ALLOCATIONS);
    compare_figure(sides, pair, FIELD_INSTRUCTIONS);
    compare_figure(sides, pair, FIELD_TIME);
}

/* ---- Choosing the rule */

static void report_vanished_record(const struct case_pair *sides, struct record_pair pair) {
    struct ruling ruling = {.field = FIELD_STATUS,
                            .direction = WORSE,
                            .gated = !is_timed(pair.old->measure),
                            .cause = REMARK_VANISHED};
    add_change(sides, pair, ruling);
}

/* A wrong value or a crash always fails the gate, even if the old record had it too. */
static void report_fault(const struct case_pair *sides, struct record_pair pair) {
    struct ruling ruling = {
        .field = FIELD_STATUS, .direction = WORSE, .gated = true, .cause = pair.new->cause};
    add_change(sides, pair, ruling);
}

static void report_added_record(const struct case_pair *sides, struct record_pair pair) {
    /* A whole new case has been reported already, as one change. */
    if (sides->old.count == 0)
        return;
    enum measure measure = pair.new->measure;
    struct ruling ruling = {.field = measure == MEASURE_THRESHOLD ? FIELD_VERDICT : FIELD_STATUS,
                            .direction = NEW,
                            .gated = !is_timed(measure)};
    add_change(sides, pair, ruling);
}

/* Machine code and call traces are stored to be shown, and have no figure to compare. */
static bool is_only_for_display(const struct record *record) {
    return record && (record->measure == MEASURE_ASM || record->measure == MEASURE_CALL_TRACE);
}

void compare_records(const struct case_pair *sides, struct record_pair pair) {
    if (is_only_for_display(pair.old) || is_only_for_display(pair.new))
        return;
    if (!pair.new) {
        report_vanished_record(sides, pair);
    } else if (is_fault(pair.new->status)) {
        report_fault(sides, pair);
    } else if (!pair.old) {
        report_added_record(sides, pair);
    } else if (pair.new->measure == MEASURE_THRESHOLD) {
        compare_thresholds(sides, pair);
    } else {
        compare_status(sides, pair);
        if (pair.old->status == STATUS_OK && pair.new->status == STATUS_OK)
            compare_measurements(sides, pair);
    }
}
