/* Sums up the changes that do not fail the gate. Two machines differ in nearly every time, and two
 * toolchains in nearly every byte, so each kind of change gets one line however many there are. */
#include "cli/view_gate.h"

#include "cli/view_cells.h"
#include "results/gate/origin.h"
#include "results/gate/symptom_text.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SUBJECTS_LISTED = 4 };

enum change_kind {
    KIND_BETTER,
    KIND_NEW,
    KIND_NEW_OVERFLOW,
    KIND_UNGATED_WORSE,
    KIND_UNGATED_OTHER,
    KIND_TIME,
};

/* A gated change for the worse has no kind of its own. It is in a finding, so print_kind skips it.
 */
static enum change_kind kind_of(const struct change *change) {
    if (is_timed(changed_record(change)->measure) && change->field != FIELD_CASE)
        return KIND_TIME;
    if (!change->gated)
        return change->direction == WORSE ? KIND_UNGATED_WORSE : KIND_UNGATED_OTHER;
    if (change->direction == BETTER)
        return KIND_BETTER;
    /* Only a threshold has FIELD_VERDICT, and a record that has vanished never has that field. */
    bool is_new_verdict = change->field == FIELD_VERDICT && change->old;
    if (is_new_verdict && change->new->threshold.verdict == VERDICT_OVERFLOWS)
        return KIND_NEW_OVERFLOW;
    return KIND_NEW;
}

/* The other changes of a case that has a finding are taken to follow from it. A lowered limit, for
 * one, also lowers the peak stack, and that is no improvement. */
static bool is_of_case_with_finding(const struct comparison *comparison,
                                    const struct change *change) {
    if (comparison->findings.count == 0)
        return false;
    const char *name = case_and_shape_text(changed_record(change)->name);
    for (size_t i = 0; i < comparison->findings.count; i++)
        if (names_contain(comparison->findings.items[i].cases, name))
            return true;
    return false;
}

static void print_kind(const struct comparison *comparison, enum change_kind kind,
                       const char *label, bool markdown) {
    struct names subjects = {0};
    size_t count = 0;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const struct change *change = &comparison->changes.items[i];
        if (kind_of(change) != kind || is_of_case_with_finding(comparison, change))
            continue;
        names_add(&subjects, subject_text(changed_record(change)->name));
        count++;
    }
    if (count > 0)
        view_paragraph(permanent_text("%s: %s, in %s.", label, counted_noun(count, "change"),
                                      list_text(subjects, "and", MOST_SUBJECTS_LISTED)),
                       markdown);
    names_free(&subjects);
}

/* ---- Times */

struct changed_time {
    double factor; /* the new time divided by the old one */
    const struct record *record;
};

struct changed_times {
    struct changed_time *items;
    size_t count;
};

static int by_factor(const void *left, const void *right) {
    const struct changed_time *a = left;
    const struct changed_time *b = right;
    if (a->factor == b->factor)
        return 0;
    return a->factor < b->factor ? -1 : 1;
}

static const char *extreme_text(struct changed_time time) {
    return permanent_text("%.2f (%s, n = %s)", time.factor, case_text(time.record->name),
                          count_text(time.record->n));
}

static void print_changed_times(struct changed_times times, double tolerance_percent,
                                bool markdown) {
    qsort(times.items, times.count, sizeof *times.items, by_factor);
    double median = times.items[times.count / 2].factor;
    view_paragraph(permanent_text("Times: %s moved by more than %g%%. The median of those takes "
                                  "%.2f times as long as before.",
                                  count_text(times.count), tolerance_percent, median),
                   markdown);
    if (times.count > 1)
        view_paragraph(permanent_text("That factor goes from %s to %s.",
                                      extreme_text(times.items[0]),
                                      extreme_text(times.items[times.count - 1])),
                       markdown);
}

static void print_times(const struct comparison *comparison, bool markdown) {
    struct changed_times times = {0};
    size_t one_sided = 0;
    for (size_t i = 0; i < comparison->changes.count; i++) {
        const struct change *change = &comparison->changes.items[i];
        if (kind_of(change) != KIND_TIME)
            continue;
        if (isnan(change->percent))
            one_sided++;
        else
            APPEND(times, (struct changed_time){.factor = 1 + change->percent / 100,
                                                .record = change->new});
    }
    if (times.count > 0)
        print_changed_times(times, comparison->tolerance_percent, markdown);
    if (one_sided > 0)
        view_paragraph(
            permanent_text("Only one side has a figure for %s.", counted_noun(one_sided, "time")),
            markdown);
    free(times.items);
}

void view_other_changes(const struct comparison *comparison, bool markdown) {
    print_kind(comparison, KIND_BETTER, "Better", markdown);
    print_kind(comparison, KIND_NEW, "New", markdown);
    print_kind(comparison, KIND_NEW_OVERFLOW, "Overflows at an n that the old search did not try",
               markdown);
    print_kind(comparison, KIND_UNGATED_WORSE, "Worse, but not gated", markdown);
    print_kind(comparison, KIND_UNGATED_OTHER, "Different, and not gated", markdown);
    print_times(comparison, markdown);
}
