/* Finds the cause of a change from the records of its case. Each rule names a cause only if those
 * records show it, and CAUSE_OTHER takes what is left. */
#include "results/gate/symptom.h"

#include "results/gate/limit_change.h"

#include <math.h>

/* ---- What the records of a case show */

double slope_in(const struct record *record) {
    if (!record)
        return NAN;
    if (record->measure == MEASURE_THRESHOLD)
        return record->threshold.bytes_per_level;
    bool is_linear = record->measure == MEASURE_GROWTH && record->growth.kind == GROWTH_LINEAR;
    return is_linear ? record->growth.bytes_per_level : NAN;
}

/* Returns a frame of that function which has bytes of its own, or NULL. */
static const struct frame *frame_of_function(struct cycle cycle, const char *function) {
    for (size_t i = 0; function && i < cycle.count; i++) {
        const struct frame *frame = &cycle.items[i];
        if (!frame->inlined && frame->bytes != NONE && same_text(frame->function, function))
            return frame;
    }
    return NULL;
}

struct grown_frame most_grown_frame(struct record_pair pair) {
    struct grown_frame grown = {0};
    if (!pair.old || !pair.new)
        return grown;
    unsigned long most_bytes = 0;
    struct cycle new_cycle = record_cycle(pair.new);
    for (size_t i = 0; i < new_cycle.count; i++) {
        const char *function = new_cycle.items[i].function;
        const struct frame *old = frame_of_function(record_cycle(pair.old), function);
        const struct frame *new = frame_of_function(new_cycle, function);
        if (!old || !new)
            continue;
        if (new->bytes > old->bytes + most_bytes) {
            most_bytes = new->bytes - old->bytes;
            grown = (struct grown_frame){.old = old, .new = new};
        }
    }
    return grown;
}

/* Returns the first pair of records in the change's case that passes the test. Both are NULL if
 * there is none. The test is given only pairs that have both records, which are of one measure. */
static struct record_pair find_pair(const struct change *change,
                                    bool (*passes)(struct record_pair)) {
    for (size_t i = 0; i < change->new_case.count; i++) {
        struct record_pair pair = pair_with_old(change->old_case, &change->new_case.items[i]);
        if (pair.old && passes(pair))
            return pair;
    }
    return (struct record_pair){0};
}

static enum limit_change limit_change_in(struct record_pair pair) {
    if (!pair.old || pair.old->measure != MEASURE_THRESHOLD)
        return LIMIT_UNCHANGED;
    return limit_change_between(&pair.old->threshold, &pair.new->threshold);
}

static bool has_moved_limit(struct record_pair pair) {
    enum limit_change change = limit_change_in(pair);
    return change == LIMIT_LOWERED || change == LIMIT_RAISED;
}

static bool has_changed_limit(struct record_pair pair) {
    return limit_change_in(pair) != LIMIT_UNCHANGED;
}

static bool has_faster_class(struct record_pair pair) {
    if (pair.old->measure != MEASURE_GROWTH || pair.old->growth.kind == GROWTH_NO_CLASS)
        return false;
    return pair.new->growth.kind > pair.old->growth.kind;
}

/* Thresholds have no class, but they show a stack that had levelled off and has a slope now. */
static bool has_started_to_grow(struct record_pair pair) {
    if (pair.old->measure != MEASURE_THRESHOLD)
        return false;
    const struct threshold *old = &pair.old->threshold;
    bool was_level = old->verdict == VERDICT_FITS && !old->still_growing;
    bool had_slope = slope_in(pair.old) > 0;
    return was_level && !had_slope && slope_in(pair.new) > 0;
}

enum growth_class class_before_growth(const struct record *old) {
    /* has_started_to_grow accepts a threshold only if its stack was level. */
    if (old->measure == MEASURE_THRESHOLD)
        return GROWTH_CONSTANT;
    return old->growth.kind;
}

/* A steeper slope with the same frames means that the recursion goes deeper for each n. So where
 * both cycles are known, they decide. */
static bool has_larger_frame(struct record_pair pair) {
    if (record_cycle(pair.old).count > 0 && record_cycle(pair.new).count > 0)
        return most_grown_frame(pair).new != NULL;
    const double smallest_rise_bytes = 1;
    double old_slope = slope_in(pair.old);
    return old_slope > 0 && slope_in(pair.new) >= old_slope + smallest_rise_bytes;
}

/* ---- The causes of a change in the use of the stack. Each function sets the symptom's cause and
 * evidence if it finds them, and returns whether it did. */

/* A limit that is lower or new stops runs sooner. That can change a verdict, the largest n that
 * completes, or how a run ends, but it cannot make a run overflow. */
static bool tighter_limit_explains(const struct change *change) {
    if (change->new->measure == MEASURE_THRESHOLD)
        return change->field == FIELD_VERDICT || change->field == FIELD_COMPLETES_AT;
    return change->field == FIELD_STATUS && change->new->status != STATUS_OVERFLOW;
}

/* A limit that is higher or gone lets runs go deeper, but only those that it used to stop. */
static bool looser_limit_explains(const struct change *change) {
    if (change->new->measure == MEASURE_THRESHOLD)
        return has_limit(&change->old->threshold);
    return change->old->status == STATUS_REFUSED;
}

static bool limit_explains(enum limit_change limit, const struct change *change) {
    if (limit == LIMIT_LOWERED || limit == LIMIT_ADDED)
        return tighter_limit_explains(change);
    return looser_limit_explains(change);
}

static bool blame_limit(struct symptom *symptom) {
    static const enum cause causes[] = {
        [LIMIT_ADDED] = CAUSE_LIMIT_ADDED,
        [LIMIT_REMOVED] = CAUSE_LIMIT_REMOVED,
        [LIMIT_LOWERED] = CAUSE_LIMIT_LOWERED,
        [LIMIT_RAISED] = CAUSE_LIMIT_RAISED,
    };
    /* A limit that is raised past the overflow of a small stack looks removed there, so a stack
     * that shows both limits is looked for first. */
    struct record_pair pair = find_pair(symptom->change, has_moved_limit);
    if (!pair.new)
        pair = find_pair(symptom->change, has_changed_limit);
    enum limit_change limit = limit_change_in(pair);
    if (limit == LIMIT_UNCHANGED || !limit_explains(limit, symptom->change))
        return false;
    symptom->cause = causes[limit];
    symptom->evidence = pair;
    return true;
}

/* A loop that was rewritten as a recursion grows in the same way, so a tail call is named only if
 * the strategy declared that it relied on one. */
static bool blame_growth(struct symptom *symptom, const struct context *old_context) {
    struct record_pair pair = find_pair(symptom->change, has_faster_class);
    if (!pair.new && !first_of_measure(symptom->change->old_case, MEASURE_GROWTH))
        pair = find_pair(symptom->change, has_started_to_grow);
    if (!pair.new)
        return false;
    const struct strategy_facts *strategy = context_strategy(old_context, symptom->name);
    bool had_tail_call = strategy && strategy->declared_growth == DECLARED_CONSTANT_IF_OPTIMISED;
    bool was_constant = class_before_growth(pair.old) == GROWTH_CONSTANT;
    bool lost_tail_call = had_tail_call && was_constant && slope_in(pair.new) > 0;
    symptom->cause = lost_tail_call ? CAUSE_LOST_TAIL_CALL : CAUSE_FASTER_GROWTH;
    symptom->evidence = pair;
    return true;
}

static bool blame_frame(struct symptom *symptom) {
    struct record_pair pair = find_pair(symptom->change, has_larger_frame);
    if (!pair.new)
        return false;
    symptom->cause = CAUSE_LARGER_FRAME;
    symptom->evidence = pair;
    return true;
}

/* ---- Choosing the cause */

static bool overflows(const struct record *record) {
    if (record->measure == MEASURE_THRESHOLD)
        return record->threshold.verdict == VERDICT_OVERFLOWS;
    return record->status == STATUS_OVERFLOW;
}

static bool is_stack_figure(enum field field) {
    return field == FIELD_PEAK_STACK || field == FIELD_BYTES_PER_LEVEL ||
           field == FIELD_COMPLETES_AT;
}

/* The change must have both records. The cause stays CAUSE_OTHER if none is found. */
static void find_cause_in_stack(struct symptom *symptom, const struct context *old_context) {
    const struct change *change = symptom->change;
    if (blame_limit(symptom) || blame_growth(symptom, old_context))
        return;
    /* Larger frames cannot be why a search was cut short, or why it covers less. */
    bool is_cut_short =
        change->new->measure == MEASURE_THRESHOLD && change->new->threshold.stopped_by == STOP_TIME;
    if (change->field == FIELD_MAX_N || (is_cut_short && !is_stack_figure(change->field)))
        return;
    if (blame_frame(symptom))
        return;
    if (overflows(change->new) && !overflows(change->old))
        symptom->cause = CAUSE_NEW_OVERFLOW;
    else if (is_stack_figure(change->field))
        symptom->cause = CAUSE_MORE_STACK;
}

static enum cause cause_of_fault(enum status status) {
    return status == STATUS_CRASHED ? CAUSE_CRASH : CAUSE_WRONG_VALUE;
}

/* Returns CAUSE_OTHER if the change alone does not give its cause. */
static enum cause evident_cause(const struct change *change) {
    /* A case that is new is no symptom, so this one has gone. */
    if (change->field == FIELD_CASE)
        return CAUSE_MISSING_CASE;
    if (same_text(change->cause, REMARK_VANISHED) || !change->new)
        return CAUSE_MISSING_RESULT;
    enum status status = change->new->status;
    if (is_fault(status))
        return cause_of_fault(status);
    if (status == STATUS_TIMEOUT)
        return CAUSE_TIMEOUT;
    if (status == STATUS_OUT_OF_MEMORY)
        return CAUSE_MORE_HEAP;
    switch (change->field) {
    case FIELD_VALUE:
    case FIELD_VALUE_DIGEST:
        return CAUSE_CHANGED_VALUE;
    case FIELD_PEAK_HEAP:
    case FIELD_ALLOCATIONS:
        return CAUSE_MORE_HEAP;
    case FIELD_INSTRUCTIONS:
        return CAUSE_MORE_INSTRUCTIONS;
    default:
        return CAUSE_OTHER;
    }
}

static double factor_of(const struct change *change) {
    double old = field_value_of(change->old, change->field).number;
    double new = field_value_of(change->new, change->field).number;
    if (isnan(old) || isnan(new))
        return INFINITY;
    /* This is the one figure of which less is worse. */
    if (change->field == FIELD_COMPLETES_AT)
        return old / fmax(new, 1);
    return new / fmax(old, 1);
}

bool is_symptom(const struct change *change) {
    if (change->gated && change->direction == WORSE)
        return true;
    return change->field == FIELD_COMPLETES_AT && same_text(change->cause, REMARK_LIMIT_RAISED);
}

struct symptom symptom_of_change(const struct change *change, const struct context *old_context) {
    struct symptom symptom = {
        .cause = evident_cause(change),
        .fails = change->direction == WORSE,
        .factor = factor_of(change),
        .name = changed_record(change)->name,
        .evidence = {.old = change->old, .new = change->new},
        .change = change,
    };
    if (symptom.cause == CAUSE_OTHER && change->old)
        find_cause_in_stack(&symptom, old_context);
    return symptom;
}

static enum cause cause_of_failure(const struct failure *failure) {
    bool is_of_whole_file = !failure->old && !failure->new;
    if (is_of_whole_file && !failure->could_not_explore)
        return CAUSE_FAILED_EXPECTATION;
    if (!failure->new)
        return CAUSE_CANNOT_RUN;
    if (is_fault(failure->new->status))
        return cause_of_fault(failure->new->status);
    if (!failure->old && overflows(failure->new))
        return CAUSE_NEW_OVERFLOW;
    return CAUSE_FAILED_EXPECTATION;
}

struct symptom symptom_of_failure(const struct failure *failure) {
    const struct record *old = failure->old;
    const struct record *new = failure->new;
    struct symptom symptom = {
        .cause = cause_of_failure(failure),
        .fails = true,
        .evidence = {.old = old, .new = new},
        .failure = failure,
    };
    if (old || new)
        symptom.name = old ? old->name : new->name;
    else /* The failure is of a whole baseline file, which then stands for the program. */
        symptom.name = (struct case_name){.function = failure->file,
                                          .strategy = PROGRAM_LABEL,
                                          .build = PROGRAM_LABEL,
                                          .kind = SUBJECT_PROGRAM};

    return symptom;
}

/* ---- Ranking symptoms */

static bool is_cost(enum cause cause) {
    return cause >= CAUSE_LARGER_FRAME && cause <= CAUSE_MORE_INSTRUCTIONS;
}

bool explains_better(const struct symptom *a, const struct symptom *b) {
    /* A limit that was harmlessly raised is not why the gate failed. */
    if (a->fails != b->fails)
        return a->fails;
    if (is_cost(a->cause) && is_cost(b->cause))
        return a->factor > b->factor;
    return a->cause < b->cause;
}

const struct symptom *leading_symptom(struct symptoms symptoms) {
    const struct symptom *leading = &symptoms.items[0];
    for (size_t i = 1; i < symptoms.count; i++)
        if (explains_better(&symptoms.items[i], leading))
            leading = &symptoms.items[i];
    return leading;
}
