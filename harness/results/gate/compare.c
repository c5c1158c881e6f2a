/* Walks through two sorted documents side by side. It pairs their cases, then the records of each
 * case, and hands each pair of records to the rules in record_rules.c. */
#include "results/gate/compare.h"

#include "results/gate/limit_cost.h"
#include "results/gate/record_rules.h"
#include "results/gate/scope.h"

/* The records of each side that the walk has yet to take. */
struct remaining {
    struct records old;
    struct records new;
};

static bool is_finished(const struct remaining *remaining) {
    return remaining->old.count == 0 && remaining->new.count == 0;
}

/* Takes the first record off a list that is not empty. */
static const struct record *take_first(struct records *records) {
    const struct record *first = records->items;
    records->items++;
    records->count--;
    return first;
}

/* ---- The records of one case */

/* Takes the record that is next in order, from both sides if both have it. */
static struct record_pair take_next_pair(struct remaining *remaining) {
    if (remaining->new.count == 0)
        return (struct record_pair){.old = take_first(&remaining->old)};
    if (remaining->old.count == 0)
        return (struct record_pair){.new = take_first(&remaining->new)};

    int order = record_order(&remaining->old.items[0], &remaining->new.items[0]);
    struct record_pair pair = {0};
    if (order <= 0)
        pair.old = take_first(&remaining->old);
    if (order >= 0)
        pair.new = take_first(&remaining->new);
    return pair;
}

/* A whole case that has come or gone is one change, and not one for each record. */
static void compare_case(struct case_pair *sides) {
    if (sides->new.count == 0) {
        struct ruling vanished = {
            .field = FIELD_CASE, .direction = WORSE, .gated = true, .cause = REMARK_VANISHED};
        add_change(sides, (struct record_pair){.old = &sides->old.items[0]}, vanished);
        return;
    }
    if (sides->old.count == 0) {
        /* The records of a new case are still walked, since one may show a fault. */
        struct ruling added = {.field = FIELD_CASE, .direction = NEW, .gated = true};
        add_change(sides, (struct record_pair){.new = &sides->new.items[0]}, added);
    }

    assess_new_limit(sides);
    struct remaining remaining = {.old = sides->old, .new = sides->new};
    while (!is_finished(&remaining)) {
        struct record_pair pair = take_next_pair(&remaining);
        compare_records(sides, pair);
        if (pair.old && pair.new)
            sides->comparison->compared++;
    }
}

/* ---- The cases of two documents */

struct document_walk {
    const struct context *old_context;
    const struct context *new_context;
    struct remaining remaining;
    struct comparison comparison;
    struct scope scope;
};

static struct case_name next_case_name(const struct remaining *remaining) {
    if (remaining->new.count == 0)
        return remaining->old.items[0].name;
    struct case_name new_name = remaining->new.items[0].name;
    if (remaining->old.count == 0)
        return new_name;
    struct case_name old_name = remaining->old.items[0].name;
    return case_order(old_name, new_name) < 0 ? old_name : new_name;
}

/* Takes the records of that case off the front of the list. There may be none. */
static struct records take_case(struct records *records, struct case_name name) {
    struct records taken = {.items = records->items, .count = 0};
    while (records->count > 0 && case_order(records->items[0].name, name) == 0) {
        take_first(records);
        taken.count++;
    }
    return taken;
}

/* A program's compiler is named by its records, and not by the context. A stripped program has no
 * known compiler, which does not count as a difference. */
static bool program_compilers_differ(struct records old, struct records new) {
    if (old.count == 0 || new.count == 0)
        return false;
    const char *old_compiler = old.items[0].compiler;
    const char *new_compiler = new.items[0].compiler;
    return old_compiler && new_compiler && !same_text(old_compiler, new_compiler);
}

static bool stack_is_up_to_library(const struct context *context, struct case_name name) {
    const struct strategy_facts *strategy = context_strategy(context, name);
    return strategy && strategy->declared_growth == DECLARED_UP_TO_LIBRARY;
}

static void compare_next_case(struct document_walk *walk) {
    const struct context *old_context = walk->old_context;
    const struct context *new_context = walk->new_context;
    struct case_name name = next_case_name(&walk->remaining);
    struct records old = take_case(&walk->remaining.old, name);
    struct records new = take_case(&walk->remaining.new, name);

    /* A case has not vanished if the new run had no chance to measure it. */
    if (new.count == 0 && could_not_be_built(old_context, new_context, name))
        return;
    if (new.count == 0 && was_not_selected(new_context, name)) {
        walk->scope.skipped_unselected = true;
        return;
    }

    const char *difference = toolchain_difference(old_context, new_context, name);
    if (!difference && program_compilers_differ(old, new))
        difference = "compiler";
    if (old.count > 0 && new.count > 0)
        scope_add_case(&walk->scope, name, difference);

    bool same_toolchain = difference == NULL;
    struct case_pair sides = {
        .comparison = &walk->comparison,
        .old = old,
        .new = new,
        .new_context = new_context,
        .same_toolchain = same_toolchain,
        .same_search = same_text(old_context->older_search, new_context->older_search),
        .gates_classes = same_toolchain || !stack_is_up_to_library(new_context, name),
    };
    compare_case(&sides);
}

struct comparison compare_documents(const struct document *old, const struct document *new,
                                    double tolerance_percent) {
    struct document_walk walk = {
        .old_context = &old->context,
        .new_context = &new->context,
        .remaining = {.old = old->records, .new = new->records},
        .comparison = {.tolerance_percent = tolerance_percent},
    };
    while (!is_finished(&walk.remaining))
        compare_next_case(&walk);

    walk.comparison.has_ungated_bytes = walk.scope.differences.count > 0;
    walk.comparison.scope = scope_summary(&old->context, &new->context, &walk.scope);
    walk.comparison.scope_has_caveat = scope_has_caveat(&old->context, &new->context, &walk.scope);
    scope_free(&walk.scope);
    return walk.comparison;
}

/* ---- Generators that are spelt differently */

static bool is_one_generated_case(struct records records) {
    if (records.count == 0)
        return false;
    /* The records are sorted, so all are of one case if the first and the last are. */
    struct case_name first = records.items[0].name;
    struct case_name last = records.items[records.count - 1].name;
    return shape_generator(first.shape) && case_order(first, last) == 0;
}

void match_lone_generators(struct document *old, const struct document *new) {
    if (!is_one_generated_case(old->records) || !is_one_generated_case(new->records))
        return;
    const struct shape *new_shape = new->records.items[0].name.shape;
    for (size_t i = 0; i < old->records.count; i++)
        old->records.items[i].name.shape = new_shape;
}
