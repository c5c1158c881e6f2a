/* Makes the answers of saved checks fit to be committed, and stores them in a baseline file. */
#include "results/gate/saved_answers.h"

#include "base/memory.h"
#include "base/shell.h"
#include "results/gate/compare.h"

#include <stdlib.h>
#include <string.h>

/* ---- Portable answers */

/* A path in a message is recognised by the characters around it. */
static const char BEFORE_A_PATH[] = " '\"(`";
static const char AFTER_A_PATH[] = " :'\")";

static bool absolute_path_starts_at(const char *text, size_t position) {
    if (text[position] != '/')
        return false;
    return position == 0 || strchr(BEFORE_A_PATH, text[position - 1]) != NULL;
}

/* Cuts each absolute path in the text down to its last name, in place. A path with only one slash
 * stays as it is. */
static void remove_folders_from_paths(char *text) {
    for (size_t i = 0; text[i] != '\0'; i++) {
        if (!absolute_path_starts_at(text, i))
            continue;
        char *path = &text[i];
        const char *last_slash = memrchr(path, '/', strcspn(path, AFTER_A_PATH));
        if (last_slash == path)
            continue;
        const char *rest = last_slash + 1;
        memmove(path, rest, strlen(rest) + 1);
        /* The text may have ended with that slash. */
        if (*path == '\0')
            return;
    }
}

/* A path inside the folder becomes relative to it, and any other absolute path becomes its last
 * name. The result is permanent. A text of NULL gives NULL. */
static const char *without_absolute_paths(const char *text, const char *folder) {
    if (!text)
        return NULL;
    /* Removing the root folder's own "/" would remove every slash in the text. */
    bool is_root = strcmp(folder, "/") == 0;
    const char *folder_prefix = is_root ? "///" : permanent_text("%s/", folder);
    char *portable = with_replaced(text, folder_prefix, "");
    remove_folders_from_paths(portable);
    return moved_to_permanent(portable, strlen(portable) + 1);
}

/* Returns a permanent copy, since other records may share the frames of the original. */
static struct cycle portable_cycle(struct cycle cycle, const char *folder) {
    cycle.items = permanent_copy(cycle.items, cycle.count * sizeof *cycle.items);
    for (size_t i = 0; i < cycle.count; i++)
        cycle.items[i].file = without_absolute_paths(cycle.items[i].file, folder);
    return cycle;
}

static struct names portable_texts(struct names texts, const char *folder) {
    texts.items = permanent_copy(texts.items, texts.count * sizeof *texts.items);
    for (size_t i = 0; i < texts.count; i++)
        texts.items[i] = without_absolute_paths(texts.items[i], folder);
    return texts;
}

struct record portable_answer(struct record record, const char *folder) {
    struct threshold *threshold = &record.threshold;
    record.cause = without_absolute_paths(record.cause, folder);
    threshold->cycle = portable_cycle(threshold->cycle, folder);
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
