#include "results/gate/saved_answers.h"

#include "base/memory.h"
#include "base/shell.h"
#include "results/gate/compare.h"

#include <stdlib.h>
#include <string.h>

/* A path in the folder becomes relative to it, and any other absolute path just its last name. */
static const char *without_absolute_paths(const char *text, const char *folder) {
    if (!text)
        return NULL;
    char *plain = with_replaced(text, permanent_text("%s/", folder[1] ? folder : "//"), "");
    for (char *at = plain; (at = strchr(at, '/')); at++) {
        char *last = memrchr(at, '/', strcspn(at, " :'\")"));
        if (last > at && (at == plain || strchr(" '\"(`", at[-1])))
            memmove(at--, last + 1, strlen(last + 1) + 1);
    }
    text = permanent_text("%s", plain);
    free(plain);
    return text;
}

struct record portable_answer(struct record record, const char *folder) {
    struct threshold *threshold = &record.threshold;
    struct cycle *cycle = &threshold->cycle;
    record.cause = without_absolute_paths(record.cause, folder);
    cycle->items = permanent_copy(cycle->items, cycle->count * sizeof *cycle->items);
    for (size_t i = 0; i < cycle->count; i++)
        cycle->items[i].file = without_absolute_paths(cycle->items[i].file, folder);
    threshold->run_count = NONE;
    /* Only an overflow moves with the size of the environment. */
    if (threshold->verdict != VERDICT_OVERFLOWS)
        threshold->reserve_bytes = NONE;
    return record;
}

struct record *stored_answer(const struct document *baseline, const struct record *answer) {
    for (size_t i = 0; i < baseline->records.count; i++)
        if (record_order(&baseline->records.items[i], answer) == 0)
            return &baseline->records.items[i];
    return NULL;
}

static bool is_unchanged(struct record old, struct record new) {
    struct comparison comparison = compare_documents(&(struct document){.records = {&old, 1}},
                                                     &(struct document){.records = {&new, 1}}, 0);
    free(comparison.changes.items);
    bool varies = old.threshold.varies || new.threshold.varies;
    return old.threshold.saved_check && !comparison.changes.count &&
           old.threshold.verdict == new.threshold.verdict &&old.threshold.max_n ==
               new.threshold.max_n &&same_text(old.compiler, new.compiler) &&
           (varies || same_cycle(old.threshold.cycle, new.threshold.cycle));
}

static void describe(struct context *context, const struct record *answer) {
    if (!context_build(context, PROGRAM_LABEL))
        APPEND(context->builds, (struct build){.name = PROGRAM_LABEL});
    if (context_function(context, answer->name.function))
        return;
    struct function_facts facts = {.name = answer->name.function};
    APPEND(facts.strategies, (struct strategy_facts){.name = PROGRAM_LABEL, .rank = NONE});
    APPEND(context->functions, facts);
}

void store_answer(struct document *baseline, struct record answer) {
    struct record *old = stored_answer(baseline, &answer);
    describe(&baseline->context, &answer);
    if (!old)
        APPEND(baseline->records, answer);
    else if (is_unchanged(*old, answer))
        old->threshold.saved_check = answer.threshold.saved_check;
    else
        *old = answer;
}
