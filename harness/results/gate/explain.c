/* Turns changes and failures into symptoms (symptom.h), gives each an origin (origin.h), and writes
 * one finding for each origin (finding_text.h). */
#include "results/gate/explain.h"

#include "results/gate/finding_text.h"

#include <stdlib.h>
#include <string.h>

struct symptom_groups {
    struct symptom_group *items;
    size_t count;
};

static void add_to_group(struct symptom_groups *groups, struct origin origin,
                         struct symptom symptom) {
    for (size_t i = 0; i < groups->count; i++) {
        if (same_text(groups->items[i].origin.key, origin.key)) {
            APPEND(groups->items[i].symptoms, symptom);
            return;
        }
    }
    struct symptom_group group = {.origin = origin};
    APPEND(group.symptoms, symptom);
    APPEND(*groups, group);
}

/* All the symptoms of a program with one shape go with the leading one, as its consequences. */
static struct origin origin_of_shape(struct symptoms symptoms, const struct symptom *symptom) {
    const struct symptom *leading = NULL;
    for (size_t i = 0; i < symptoms.count; i++) {
        const struct symptom *other = &symptoms.items[i];
        if (case_order(other->name, symptom->name) != 0)
            continue;
        if (!leading || explains_better(other, leading))
            leading = other;
    }
    return origin_in_program(leading ? leading : symptom);
}

/* The caller frees the list, and the symptoms of each group. */
static struct symptom_groups group_symptoms(struct symptoms symptoms, struct blames blames,
                                            struct context_pair contexts) {
    struct symptom_groups groups = {0};
    for (size_t i = 0; i < symptoms.count; i++) {
        const struct symptom *symptom = &symptoms.items[i];
        if (symptom->name.kind == SUBJECT_CASE)
            add_to_group(&groups, origin_in_benchmark(symptom, blames, contexts), *symptom);
        else
            add_to_group(&groups, origin_of_shape(symptoms, symptom), *symptom);
    }
    return groups;
}

/* A missing case says nothing about the files that it shared, so it has no part in the blame. */
static struct blames blame_files(struct symptoms symptoms, struct context_pair contexts) {
    struct symptoms of_files = {0};
    for (size_t i = 0; i < symptoms.count; i++) {
        const struct symptom *symptom = &symptoms.items[i];
        if (symptom->name.kind == SUBJECT_CASE && symptom->cause != CAUSE_MISSING_CASE)
            APPEND(of_files, *symptom);
    }
    struct blames blames = assign_blame(of_files, contexts);
    free(of_files.items);
    return blames;
}

static struct positions positions_of_changes(struct symptoms symptoms,
                                             const struct comparison *comparison) {
    struct positions positions = {0};
    for (size_t i = 0; i < symptoms.count; i++)
        if (symptoms.items[i].change)
            APPEND(positions, (size_t)(symptoms.items[i].change - comparison->changes.items));
    MAKE_PERMANENT(positions);
    return positions;
}

static int by_importance(const void *left, const void *right) {
    const struct finding *a = left;
    const struct finding *b = right;
    if (a->fails != b->fails)
        return a->fails ? -1 : 1;
    if (a->cause != b->cause)
        return a->cause < b->cause ? -1 : 1;
    return strcmp(a->summary, b->summary);
}

/* Frees the list of symptoms. */
static void write_findings(struct comparison *comparison, struct symptoms symptoms,
                           struct context_pair contexts) {
    struct blames blames = blame_files(symptoms, contexts);
    struct symptom_groups groups = group_symptoms(symptoms, blames, contexts);
    struct finding_list findings = {0};
    for (size_t i = 0; i < groups.count; i++) {
        struct finding finding = write_finding(&groups.items[i], blames, contexts);
        finding.changes = positions_of_changes(groups.items[i].symptoms, comparison);
        APPEND(findings, finding);
        free(groups.items[i].symptoms.items);
    }
    if (findings.count > 0)
        qsort(findings.items, findings.count, sizeof *findings.items, by_importance);
    MAKE_PERMANENT(findings);
    comparison->findings = findings;

    free(groups.items);
    blames_free(&blames);
    free(symptoms.items);
}

static struct symptoms symptoms_of_changes(const struct comparison *comparison,
                                           const struct context *old_context) {
    struct symptoms symptoms = {0};
    for (size_t i = 0; i < comparison->changes.count; i++)
        if (is_symptom(&comparison->changes.items[i]))
            APPEND(symptoms, symptom_of_change(&comparison->changes.items[i], old_context));
    return symptoms;
}

void explain_comparison(struct comparison *comparison, const struct context *old,
                        const struct context *new) {
    struct context_pair contexts = {.old = old, .new = new};
    write_findings(comparison, symptoms_of_changes(comparison, old), contexts);
}

/* Sets `failure` in each symptom that comes from a change to the failure's record. Returns whether
 * any of those symptoms fails the gate. */
static bool link_symptoms_to_failure(struct symptoms symptoms, const struct failure *failure) {
    bool any_fails = false;
    for (size_t i = 0; i < symptoms.count; i++) {
        struct symptom *symptom = &symptoms.items[i];
        if (failure->new && symptom->change && symptom->change->new == failure->new) {
            symptom->failure = failure;
            any_fails |= symptom->fails;
        }
    }
    return any_fails;
}

void explain_check(struct check *check) {
    /* A program has no strategies, builds or tracked files for a context to describe. */
    const struct context no_context = {0};
    struct symptoms symptoms = symptoms_of_changes(&check->comparison, &no_context);
    for (size_t i = 0; i < check->failures.count; i++) {
        const struct failure *failure = &check->failures.items[i];
        bool has_worse_change = link_symptoms_to_failure(symptoms, failure);
        if (failure->reasons.count > 0 || !has_worse_change)
            APPEND(symptoms, symptom_of_failure(failure));
    }
    struct context_pair contexts = {.old = &no_context, .new = &no_context};
    write_findings(&check->comparison, symptoms, contexts);
}
