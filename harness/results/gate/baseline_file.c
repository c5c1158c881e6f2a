#include "results/gate/baseline_file.h"

#include "base/memory.h"
#include "results/gate/scope.h"

#include <stdlib.h>

const char *merge_obstacle(const struct context *old, const struct context *new) {
    if (old->migrated_from != NONE || !old->deterministic)
        return "format";
    if (old->stack_limit_bytes != new->stack_limit_bytes)
        return "--stack";
    if (old->memory_limit_bytes != new->memory_limit_bytes)
        return "--memory";
    for (size_t i = 0; i < new->builds.count; i++) {
        const struct build *build = &new->builds.items[i], *was = context_build(old, build->name);
        if (toolchain_difference(old, new, (struct case_name){.build = was ? build->name : ""}) ||
            (was && !same_text(was->flags, build->flags)))
            return "toolchain";
    }
    return NULL;
}

/* Adds what the baseline file knows of strategies and builds that were not selected. */
static struct function_facts merged_function(const struct context *old, const struct context *new,
                                             const struct function_facts *fresh) {
    struct function_facts merged = *fresh;
    merged.strategies.items = NULL;
    merged.strategies.count = 0;
    const struct function_facts *was = context_function(old, fresh->name);
    for (size_t i = 0; was && i < was->strategies.count; i++) {
        const struct strategy_facts *kept = &was->strategies.items[i];
        struct case_name name = {fresh->name, kept->name, .build = new->main_build};
        const struct strategy_facts *again = context_strategy(new, name);
        if (was_not_selected(new, name) || (again && new->narrowed.build))
            APPEND(merged.strategies, *kept);
        else if (again)
            APPEND(merged.strategies, *again);
    }
    for (size_t i = 0; i < fresh->strategies.count; i++)
        if (!context_strategy(
                old, (struct case_name){fresh->name, .strategy = fresh->strategies.items[i].name}))
            APPEND(merged.strategies, fresh->strategies.items[i]);
    return merged;
}

void merge_into_baseline(struct document *baseline, const struct document *new) {
    struct records kept = {0};
    for (size_t i = 0; i < baseline->records.count; i++) {
        struct record record = baseline->records.items[i];
        if (was_not_selected(&new->context, record.name) ||
            names_contain(new->context.absent_builds, record.name.build))
            APPEND(kept, record);
    }
    for (size_t i = 0; i < new->records.count; i++)
        APPEND(kept, new->records.items[i]);
    free(baseline->records.items);
    baseline->records = kept;

    struct context *context = &baseline->context;
    context->recbench = new->context.recbench;
    for (size_t i = 0; i < new->context.builds.count; i++)
        if (!context_build(context, new->context.builds.items[i].name))
            APPEND(context->builds, new->context.builds.items[i]);
    for (size_t i = 0; i < new->context.functions.count; i++) {
        const struct function_facts *fresh = &new->context.functions.items[i];
        struct function_facts merged = merged_function(context, &new->context, fresh);
        const struct function_facts *was = context_function(context, fresh->name);
        if (was)
            context->functions.items[was - context->functions.items] = merged;
        else
            APPEND(context->functions, merged);
    }
}
