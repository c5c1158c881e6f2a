/* Merges the results of a narrowed run, such as `make baseline OPTIONS="-f sum"`, into a baseline
 * file. */
#include "results/gate/baseline_file.h"

#include "base/memory.h"
#include "results/gate/scope.h"

#include <stdlib.h>

/* ---- Whether a merge is possible */

static bool has_other_toolchain(const struct context *old, const struct context *new,
                                const struct build *new_build) {
    const struct build *old_build = context_build(old, new_build->name);
    if (!old_build) {
        /* There is no old compiler to compare with. Neither side has a build with an empty name, so
         * this compares only what all builds share, such as libc. */
        return toolchain_difference(old, new, (struct case_name){.build = ""}) != NULL;
    }
    if (toolchain_difference(old, new, (struct case_name){.build = new_build->name}))
        return true;
    return !same_text(old_build->flags, new_build->flags);
}

const char *merge_obstacle(const struct context *old, const struct context *new) {
    if (old->migrated_from != NONE || !old->deterministic)
        return "format";
    if (old->stack_limit_bytes != new->stack_limit_bytes)
        return "--stack";
    if (old->memory_limit_bytes != new->memory_limit_bytes)
        return "--memory";
    for (size_t i = 0; i < new->builds.count; i++)
        if (has_other_toolchain(old, new, &new->builds.items[i]))
            return "toolchain";
    return NULL;
}

/* ---- Merging */

/* Chooses between the old and the new facts of a strategy that the baseline file has. Returns NULL
 * if the strategy was selected and no longer exists. */
static const struct strategy_facts *facts_to_keep(const struct context *new, const char *function,
                                                  const struct strategy_facts *old_facts) {
    struct case_name name = {
        .function = function, .strategy = old_facts->name, .build = new->main_build};
    if (was_not_selected(new, name))
        return old_facts;
    const struct strategy_facts *new_facts = context_strategy(new, name);
    /* Only the old facts say whether the builds that were left out can have the strategy. */
    if (new_facts && new->narrowed.build)
        return old_facts;
    return new_facts;
}

/* Returns the new facts of a function, with a newly allocated list of strategies: first those that
 * the baseline file has, in its order, and then those that are new. */
static struct function_facts merged_function(const struct context *old, const struct context *new,
                                             const struct function_facts *new_function) {
    struct function_facts merged = *new_function;
    merged.strategies.items = NULL;
    merged.strategies.count = 0;

    const struct function_facts *old_function = context_function(old, merged.name);
    size_t old_count = old_function ? old_function->strategies.count : 0;
    for (size_t i = 0; i < old_count; i++) {
        const struct strategy_facts *kept =
            facts_to_keep(new, merged.name, &old_function->strategies.items[i]);
        if (kept)
            APPEND(merged.strategies, *kept);
    }

    for (size_t i = 0; i < new_function->strategies.count; i++) {
        const struct strategy_facts *strategy = &new_function->strategies.items[i];
        struct case_name name = {.function = merged.name, .strategy = strategy->name};
        if (!context_strategy(old, name))
            APPEND(merged.strategies, *strategy);
    }
    return merged;
}

static void merge_functions(struct context *baseline, const struct context *new) {
    for (size_t i = 0; i < new->functions.count; i++) {
        struct function_facts merged = merged_function(baseline, new, &new->functions.items[i]);
        const struct function_facts *old_function = context_function(baseline, merged.name);
        if (old_function) {
            ptrdiff_t position = old_function - baseline->functions.items;
            baseline->functions.items[position] = merged;
        } else {
            APPEND(baseline->functions, merged);
        }
    }
}

static void add_new_builds(struct context *baseline, const struct context *new) {
    for (size_t i = 0; i < new->builds.count; i++) {
        const struct build *build = &new->builds.items[i];
        if (!context_build(baseline, build->name))
            APPEND(baseline->builds, *build);
    }
}

/* Whether an old record stays in the file, because the new run had no chance to measure its case.
 */
static bool is_kept(const struct record *old, const struct context *new) {
    bool lacks_compiler = names_contain(new->absent_builds, old->name.build);
    return lacks_compiler || was_not_selected(new, old->name);
}

static bool has_kept_case_built_from(const struct document *baseline, const struct context *new,
                                     const char *path) {
    for (size_t i = 0; i < baseline->records.count; i++) {
        const struct record *record = &baseline->records.items[i];
        const struct strategy_facts *strategy = context_strategy(&baseline->context, record->name);
        if (strategy && names_contain(strategy->files, path) && is_kept(record, new))
            return true;
    }
    return false;
}

/* A file has one digest. If the records that are kept were measured with another version of it than
 * the new ones, no digest is true of both. Call this before the records are merged. */
static void merge_sources(struct document *baseline, const struct context *new) {
    for (size_t i = 0; i < new->sources.count; i++) {
        struct source_file file = new->sources.items[i];
        bool has_changed = !same_text(source_digest(&baseline->context, file.path), file.digest);
        if (has_changed && has_kept_case_built_from(baseline, new, file.path))
            file.digest = MIXED_DIGEST;
        set_source_digest(&baseline->context, file.path, file.digest);
    }
}

static void merge_records(struct document *baseline, const struct document *new) {
    struct records merged = {0};
    for (size_t i = 0; i < baseline->records.count; i++) {
        const struct record *old = &baseline->records.items[i];
        if (is_kept(old, &new->context))
            APPEND(merged, *old);
    }
    APPEND_ALL(merged, new->records);
    free(baseline->records.items);
    baseline->records = merged;
}

void merge_into_baseline(struct document *baseline, const struct document *new) {
    merge_sources(baseline, &new->context);
    merge_records(baseline, new);
    baseline->context.recbench = new->context.recbench;
    add_new_builds(&baseline->context, &new->context);
    merge_functions(&baseline->context, &new->context);
}
