/* Makes the answers of saved checks fit to be committed, and stores them in a baseline file. */
#include "results/gate/saved_answers.h"

#include "base/memory.h"
#include "results/final_verdicts.h"
#include "results/gate/compare.h"
#include "results/gate/portable_text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* ---- Portable answers */

/* Returns a permanent copy, since other records may share the frames of the original. */
static struct cycle portable_cycle(struct cycle cycle, const char *folder) {
    cycle.items = permanent_copy(cycle.items, cycle.count * sizeof *cycle.items);
    for (size_t i = 0; i < cycle.count; i++)
        cycle.items[i].file = portable_path(cycle.items[i].file, folder);
    return cycle;
}

static struct names portable_texts(struct names texts, const char *folder) {
    texts.items = permanent_copy(texts.items, texts.count * sizeof *texts.items);
    for (size_t i = 0; i < texts.count; i++)
        texts.items[i] = portable_message(texts.items[i], folder);
    return texts;
}

struct record portable_answer(struct record record, const char *folder) {
    struct threshold *threshold = &record.threshold;
    record.cause = portable_message(record.cause, folder);
    threshold->cycle = portable_cycle(threshold->cycle, folder);
    for (size_t i = 0; i < MOST_WARNINGS; i++)
        threshold->warnings[i] = portable_message(threshold->warnings[i], folder);
    record.unmet = portable_texts(record.unmet, folder);
    /* The saved check beside the record says how to repeat it. */
    record.repeat_command = NULL;
    threshold->run_count = NONE;
    /* The reserve changes with the size of the environment. The gate needs it only to correct the n
     * at which a program overflows. */
    if (threshold->verdict != VERDICT_OVERFLOWS)
        threshold->reserve_bytes = NONE;
    return record;
}

/* ---- Storing answers */

struct record *stored_answer(const struct document *baseline, const struct record *answer) {
    for (size_t i = 0; i < baseline->records.count; i++)
        if (record_order(&baseline->records.items[i], answer) == 0)
            return &baseline->records.items[i];
    return NULL;
}

static bool gate_sees_a_change(struct record old, struct record new) {
    const double no_tolerance = 0;
    struct document old_document = {.records = {.items = &old, .count = 1}};
    struct document new_document = {.records = {.items = &new, .count = 1}};
    struct comparison comparison = compare_documents(&old_document, &new_document, no_tolerance);
    free(comparison.changes.items);
    return comparison.changes.count > 0;
}

/* Whether the stored record says all that the new answer does, so that its line can stay. */
static bool is_up_to_date(const struct record *stored, const struct record *answer) {
    const struct threshold *old = &stored->threshold;
    const struct threshold *new = &answer->threshold;
    if (!old->saved_check || gate_sees_a_change(*stored, *answer))
        return false;
    /* The gate sees no change in an overflow whose case had a fault that is now mended. But the old
     * record has a warning of that fault, and lacks the recommended limit. */
    if (has_fault_warning(stored))
        return false;
    if (old->verdict != new->verdict || old->max_n != new->max_n)
        return false;
    if (stored->unmet.count > 0 || answer->unmet.count > 0)
        return false;
    if (!same_text(stored->compiler, answer->compiler))
        return false;
    /* A program whose figures vary from run to run may also show another cycle each time. */
    return old->varies || new->varies || same_cycle(old->cycle, new->cycle);
}

/* A document's context must list the build, the function and the strategy of every record. */
static void add_program_to_context(struct context *context, const char *program_name) {
    if (!context_build(context, PROGRAM_LABEL))
        APPEND(context->builds, (struct build){.name = PROGRAM_LABEL});
    if (context_function(context, program_name))
        return;
    struct function_facts facts = {.name = program_name};
    APPEND(facts.strategies, (struct strategy_facts){.name = PROGRAM_LABEL, .rank = NONE});
    APPEND(context->functions, facts);
}

void store_answer(struct document *baseline, struct record answer) {
    add_program_to_context(&baseline->context, answer.name.function);
    struct record *stored = stored_answer(baseline, &answer);
    if (!stored)
        APPEND(baseline->records, answer);
    else if (is_up_to_date(stored, &answer))
        stored->threshold.saved_check = answer.threshold.saved_check;
    else
        *stored = answer;
}

/* ---- Storing explorations */

static bool have_same_stacks(const struct saved_exploration *a, const struct saved_exploration *b) {
    return a->stacks.count == b->stacks.count &&
           memcmp(a->stacks.items, b->stacks.items, a->stacks.count * sizeof *a->stacks.items) == 0;
}

static bool still_exists(const char *sample, const char *file_folder) {
    const char *path = sample[0] == '/' ? sample : permanent_text("%s/%s", file_folder, sample);
    return access(path, F_OK) == 0;
}

bool exploration_replaces(const struct saved_exploration *new, const struct saved_exploration *old,
                          const char *file_folder) {
    if (!same_text(new->name, old->name) || !have_same_stacks(new, old))
        return false;
    for (size_t i = 0; i < old->samples.count; i++) {
        const char *sample = old->samples.items[i];
        if (!names_contain(new->samples, sample) && still_exists(sample, file_folder))
            return false;
    }
    return true;
}

void store_exploration(struct document *baseline, struct saved_exploration new,
                       const char *file_folder) {
    add_program_to_context(&baseline->context, new.name);
    struct saved_explorations *stored = &baseline->context.explorations;
    struct saved_explorations kept = {0};
    /* The new one takes the place of the first that it replaces, so that the file changes little.
     */
    bool is_placed = false;
    for (size_t i = 0; i < stored->count; i++) {
        if (!exploration_replaces(&new, &stored->items[i], file_folder)) {
            APPEND(kept, stored->items[i]);
        } else if (!is_placed) {
            APPEND(kept, new);
            is_placed = true;
        }
    }
    if (!is_placed)
        APPEND(kept, new);
    free(stored->items);
    *stored = kept;
}
