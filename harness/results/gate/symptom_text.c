/* Words the figures of each cause, and chooses the command that shows it. */
#include "results/gate/symptom_text.h"

#include "base/shell.h"
#include "results/cycle_listing.h"
#include "results/gate/limit_change.h"

#include <math.h>

const struct cause_words cause_words[CAUSES] = {
    [CAUSE_CRASH] = {"crash", "crashes"},
    [CAUSE_WRONG_VALUE] = {"wrong-value", "gives a wrong value"},
    [CAUSE_CHANGED_VALUE] = {"changed-value", "gives a different value"},
    [CAUSE_MISSING_CASE] = {"missing-case", "is missing"},
    [CAUSE_CANNOT_RUN] = {"cannot-run", "cannot be checked"},
    [CAUSE_LIMIT_REMOVED] = {"limit-removed", "lost its depth limit"},
    [CAUSE_LOST_TAIL_CALL] = {"lost-tail-call", "lost its tail call"},
    [CAUSE_FASTER_GROWTH] = {"faster-growth", "has a stack that grows faster"},
    [CAUSE_LIMIT_RAISED] = {"limit-raised", "raised its depth limit"},
    [CAUSE_LIMIT_LOWERED] = {"limit-lowered", "lowered its depth limit"},
    [CAUSE_LIMIT_ADDED] = {"limit-added", "refuses input that worked"},
    [CAUSE_NEW_OVERFLOW] = {"new-overflow", "has a new overflow"},
    [CAUSE_TIMEOUT] = {"timeout", "no longer finishes in time"},
    [CAUSE_LARGER_FRAME] = {"larger-frame", "has a larger frame"},
    [CAUSE_MORE_STACK] = {"more-stack", "uses more stack"},
    [CAUSE_MORE_HEAP] = {"more-heap", "uses more heap"},
    [CAUSE_MORE_INSTRUCTIONS] = {"more-instructions", "runs more instructions"},
    [CAUSE_MISSING_RESULT] = {"missing-result", "lacks some results"},
    [CAUSE_FAILED_EXPECTATION] = {"failed-expectation", "fails an expectation"},
    [CAUSE_OTHER] = {"other", "has a worse result"},
};

const char *list_text(struct names names, const char *conjunction, size_t most) {
    if (names.count <= 1)
        return names_joined(names, "");
    if (names.count > most) {
        struct names shown = {.items = names.items, .count = most - 1};
        return permanent_text("%s %s %zu more", names_joined(shown, ", "), conjunction,
                              names.count - shown.count);
    }
    struct names all_but_last = {.items = names.items, .count = names.count - 1};
    return permanent_text("%s %s %s", names_joined(all_but_last, ", "), conjunction,
                          names.items[names.count - 1]);
}

/* ---- Parts of sentences */

/* Returns the start of a sentence, such as "At n = 10" or "On a stack of 8 MiB". */
static const char *place_text(const struct record *record) {
    unsigned long n = record->n != NONE ? record->n : record->failed_at;
    if (n != NONE)
        return permanent_text("At n = %s", count_text(n));
    if (record->measure == MEASURE_THRESHOLD)
        return permanent_text("On a stack of %s", stack_text(record->stack_limit_bytes));
    return permanent_text("In the measure of its %s", measure_names[record->measure]);
}

/* A percentage is hard to read once a figure has doubled, so a factor takes its place. */
static const char *rise_text(double old, double new) {
    enum { LARGEST_FACTOR_WITH_A_DECIMAL = 10 };
    if (old <= 0)
        return "";
    double factor = new / old;
    if (factor < 2)
        return permanent_text(", or by %.3g%%", round((factor - 1) * 1000) / 10);
    if (factor < LARGEST_FACTOR_WITH_A_DECIMAL)
        return permanent_text(", or %.2g times as much", factor);
    return permanent_text(", or %s times as much", count_text((unsigned long)round(factor)));
}

/* Returns a sentence on the overflow of the largest stack that the new code overflows, with a space
 * before it. The text is empty if there is no such stack. */
static const char *overflow_sentence(const struct symptom *symptom) {
    struct records records = {.items = (struct record *)symptom->evidence.new, .count = 1};
    struct records old_records = {0};
    if (symptom->change) {
        records = symptom->change->new_case;
        old_records = symptom->change->old_case;
    }
    /* A case's thresholds are sorted by the size of the stack, so the last match is the largest. */
    const struct record *largest = NULL;
    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        if (record->measure == MEASURE_THRESHOLD && record->threshold.overflows_at != NONE)
            largest = record;
    }
    if (!largest)
        return "";

    const char *text =
        permanent_text(" It overflows %s at n = %s%s", stack_text(largest->stack_limit_bytes),
                       count_text(largest->threshold.overflows_at),
                       largest->threshold.or_sooner ? " or sooner" : "");
    const struct record *old = pair_with_old(old_records, largest).old;
    if (old && old->threshold.overflows_at != NONE)
        return permanent_text("%s, and did at %s.", text, count_text(old->threshold.overflows_at));
    return permanent_text("%s.", text);
}

/* ---- The figures of each cause */

static const char *growth_text(const struct symptom *symptom) {
    const struct record *old = symptom->evidence.old;
    const struct record *new = symptom->evidence.new;
    enum growth_class old_class = class_before_growth(old);
    /* The new record is a growth record, or else a threshold that has a slope. So if it has no
     * slope, it is safe to read its growth class. */
    const char *now;
    if (slope_in(new) > 0)
        now = permanent_text("now grows by %s per level", slope_text(slope_in(new)));
    else
        now = permanent_text("is now %s", growth_class_names[new->growth.kind]);
    const char *hint = "";
    if (symptom->cause == CAUSE_FASTER_GROWTH && old_class == GROWTH_CONSTANT)
        hint = "\nA lost tail call does this, and so does a new recursion.";
    return permanent_text("Its stack was %s, and %s.%s%s", growth_class_names[old_class], now,
                          overflow_sentence(symptom), hint);
}

static const char *frame_text(const struct symptom *symptom) {
    struct record_pair pair = symptom->evidence;
    struct grown_frame grown = most_grown_frame(pair);
    if (grown.new)
        return permanent_text("The frame of %s grew from %s B to %s B.%s",
                              short_name(grown.new->function), count_text(grown.old->bytes),
                              count_text(grown.new->bytes), overflow_sentence(symptom));
    return permanent_text("Its stack grows by %s per level, up from %s.%s",
                          slope_text(slope_in(pair.new)), slope_text(slope_in(pair.old)),
                          overflow_sentence(symptom));
}

/* For this function and the next two, the evidence is a pair of thresholds; see blame_limit. */
static const char *moved_limit_text(const struct symptom *symptom) {
    const struct threshold *old = &symptom->evidence.old->threshold;
    const struct threshold *new = &symptom->evidence.new->threshold;
    const char *text = permanent_text("It refuses from n = %s, and did from %s.",
                                      count_text(new->refuses_at), count_text(old->refuses_at));
    if (symptom->cause == CAUSE_LIMIT_LOWERED)
        return permanent_text("%s Input that worked is now refused.", text);
    bool knows_peaks = old->peak_stack_bytes != NONE && new->peak_stack_bytes != NONE;
    if (symptom->fails && knows_peaks && new->peak_stack_bytes > old->peak_stack_bytes)
        text = permanent_text("%s Its peak stack rose from %s to %s.", text,
                              size_text((double)old->peak_stack_bytes),
                              size_text((double)new->peak_stack_bytes));
    return permanent_text("%s%s", text, overflow_sentence(symptom));
}

static const char *removed_limit_text(const struct symptom *symptom) {
    const struct threshold *old = &symptom->evidence.old->threshold;
    const struct threshold *new = &symptom->evidence.new->threshold;
    /* A limit that no longer stops the stack from growing counts as removed. */
    if (has_limit(new))
        return permanent_text("It refuses n = %s, but its stack goes on growing after that.%s",
                              count_text(new->refuses_at), overflow_sentence(symptom));
    /* No run can tell a limit that is gone from one that lies beyond the overflow. */
    return permanent_text("It refused from n = %s, and now refuses no n that was tried.%s",
                          count_text(old->refuses_at), overflow_sentence(symptom));
}

static const char *added_limit_text(const struct symptom *symptom) {
    const char *text = permanent_text("It had no depth limit, and now refuses from n = %s.",
                                      count_text(symptom->evidence.new->threshold.refuses_at));
    if (symptom->evidence.new->cause)
        return permanent_text("%s\nIts verdict is not safe: %s.", text,
                              symptom->evidence.new->cause);
    return text;
}

static const char *fault_text(const struct record *record) {
    if (!record->cause)
        return permanent_text("%s, its status is %s.", place_text(record), status_word(record));
    return permanent_text("%s: %s.", place_text(record), record->cause);
}

static const char *figure_text(enum field field, double figure) {
    if (field == FIELD_BYTES_PER_LEVEL)
        return slope_text(figure);
    if (field == FIELD_PEAK_STACK || field == FIELD_PEAK_HEAP)
        return size_text(figure);
    return count_text((unsigned long)figure);
}

/* Says what the gate's rule saw, for any change that has both records. */
static const char *change_sentence(const struct change *change) {
    static const char *const labels[FIELDS] = {
        [FIELD_STATUS] = "status",
        [FIELD_GROWTH] = "growth",
        [FIELD_BYTES_PER_LEVEL] = "stack per level",
        [FIELD_VERDICT] = "verdict",
        [FIELD_COMPLETES_AT] = "largest n that completes",
        [FIELD_MAX_N] = "largest n to try",
        [FIELD_PEAK_STACK] = "peak stack",
        [FIELD_PEAK_HEAP] = "peak heap",
        [FIELD_ALLOCATIONS] = "count of allocations",
        [FIELD_INSTRUCTIONS] = "count of instructions",
    };
    struct field_value old = field_value_of(change->old, change->field);
    struct field_value new = field_value_of(change->new, change->field);
    const char *start =
        permanent_text("%s, its %s", place_text(change->new), labels[change->field]);
    const char *remark = change->cause ? permanent_text(": %s", change->cause) : "";
    if (old.word && new.word && !same_text(old.word, new.word))
        return permanent_text("%s went from %s to %s%s.", start, old.word, new.word, remark);
    if (isnan(old.number) || isnan(new.number))
        return permanent_text("%s is worse%s.", start, remark);

    const char *old_text = figure_text(change->field, old.number);
    const char *new_text = figure_text(change->field, new.number);
    if (new.number < old.number)
        return permanent_text("%s fell from %s to %s%s.", start, old_text, new_text, remark);
    return permanent_text("%s rose from %s to %s%s%s.", start, old_text, new_text,
                          rise_text(old.number, new.number), remark);
}

const char *figures_text(const struct symptom *symptom) {
    const struct record *old = symptom->evidence.old;
    const struct record *new = symptom->evidence.new;
    switch (symptom->cause) {
    case CAUSE_CRASH:
    case CAUSE_WRONG_VALUE:
        return fault_text(new);
    case CAUSE_CHANGED_VALUE:
        return permanent_text("%s, the value changed.", place_text(new));
    case CAUSE_MISSING_CASE:
        return "It is in the old results, and not in the new ones.";
    case CAUSE_MISSING_RESULT:
        return permanent_text("%s, the new results lack a figure for its %s.", place_text(old),
                              measure_names[old->measure]);
    case CAUSE_LOST_TAIL_CALL:
    case CAUSE_FASTER_GROWTH:
        return growth_text(symptom);
    case CAUSE_LIMIT_REMOVED:
        return removed_limit_text(symptom);
    case CAUSE_LIMIT_RAISED:
    case CAUSE_LIMIT_LOWERED:
        return moved_limit_text(symptom);
    case CAUSE_LIMIT_ADDED:
        return added_limit_text(symptom);
    case CAUSE_LARGER_FRAME:
        return frame_text(symptom);
    default:
        break;
    }
    if (symptom->change)
        return change_sentence(symptom->change);
    /* A symptom that has no change was made from a failure of `check`. */
    if (symptom->cause == CAUSE_NEW_OVERFLOW)
        return permanent_text("%s does not hold this input.%s", symptom->failure->file,
                              overflow_sentence(symptom));
    return NULL;
}

/* ---- The command */

static const char *command_name_for(const struct symptom *symptom, const struct record *record) {
    switch (symptom->cause) {
    case CAUSE_LOST_TAIL_CALL:
    case CAUSE_LARGER_FRAME:
    case CAUSE_MORE_INSTRUCTIONS:
        return "asm";
    default:
        break;
    }
    if (record->n != NONE || record->failed_at != NONE)
        return record->measure == MEASURE_VALUE ? "eval" : "stack";
    return record->measure == MEASURE_THRESHOLD ? "threshold" : "growth";
}

static void add_words_for_case(struct names *words, const struct symptom *symptom,
                               const struct record *record) {
    const char *command = command_name_for(symptom, record);
    APPEND(*words, command);
    APPEND(*words, record->name.function);
    if (same_text(command, "stack") || same_text(command, "eval"))
        APPEND(*words, permanent_text("%lu", record->n != NONE ? record->n : record->failed_at));
    APPEND(*words, "-s");
    APPEND(*words, record->name.strategy);
    APPEND(*words, "-b");
    APPEND(*words, record->name.build);
    if (same_text(command, "threshold")) {
        APPEND(*words, "--stack");
        APPEND(*words, size_argument(record->stack_limit_bytes));
    }
}

const char *command_to_see(const struct symptom *symptom, const char *user_folder) {
    if (symptom->failure)
        return symptom->failure->command;
    const struct record *record = symptom->evidence.new;
    if (!record)
        record = symptom->evidence.old;
    if (record->name.kind != SUBJECT_CASE)
        return record->repeat_command;

    struct names words = {0};
    APPEND(words, "recbench");
    if (symptom->cause == CAUSE_MISSING_CASE)
        APPEND(words, "list");
    else
        add_words_for_case(&words, symptom, record);
    if (user_folder) {
        APPEND(words, "--impls");
        APPEND(words, user_folder);
    }
    const char *command = shell_words(words);
    names_free(&words);
    return command;
}
