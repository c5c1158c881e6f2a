/* Lists the changed files of each strategy that got worse, and then narrows each list. A baseline
 * file is often older than several harmless edits, so a list may well hold more than one file. */
#include "results/gate/blame.h"

#include "base/files.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* ---- Paths */

static struct names files_of(const struct context *context, struct case_name name) {
    const struct strategy_facts *strategy = context_strategy(context, name);
    return strategy ? strategy->files : (struct names){0};
}

const char *own_file_of(struct context_pair contexts, struct case_name name) {
    struct names files = files_of(contexts.new, name);
    if (files.count == 0)
        files = files_of(contexts.old, name);
    return files.count > 0 ? files.items[0] : NULL;
}

/* `make -C` runs recbench in another folder than the user's, so a path that leaves the current
 * folder is shown whole. */
static const char *whole_if_outside(const char *path) {
    if (!strstr(path, ".."))
        return path;
    const char *whole = path_resolved(path);
    const char *current_folder = path_resolved(".");
    if (!whole || !current_folder)
        return path;
    const char *direct = path_between(current_folder, whole);
    return strncmp(direct, "..", strlen("..")) == 0 ? whole : direct;
}

const char *user_folder_of(struct context_pair contexts) {
    const char *folder = contexts.new->impls_folder;
    return folder ? whole_if_outside(folder) : NULL;
}

const char *openable_path(struct context_pair contexts, const char *path) {
    static const char kit_prefix[] = "@kit/";
    if (strncmp(path, kit_prefix, strlen(kit_prefix)) == 0)
        return permanent_text("%s/kit/%s", own_folder(), path + strlen(kit_prefix));
    const char *folder = contexts.new->impls_folder;
    /* A baseline file of a user's functions does not say where they are. */
    if (!folder && !contexts.new->own_code)
        folder = "impls";
    if (!folder || same_text(folder, "."))
        return path;
    return whole_if_outside(permanent_text("%s/%s", folder, path));
}

/* ---- The files that have changed */

bool is_same_strategy(struct case_name a, struct case_name b) {
    return same_text(a.function, b.function) && same_text(a.strategy, b.strategy);
}

const struct blame *blame_for(struct blames blames, struct case_name name) {
    for (size_t i = 0; i < blames.count; i++)
        if (is_same_strategy(blames.items[i].name, name))
            return &blames.items[i];
    return NULL;
}

static bool has_changed(struct context_pair contexts, const char *path) {
    const char *old_digest = source_digest(contexts.old, path);
    if (same_text(old_digest, MIXED_DIGEST))
        return true;
    return !same_text(old_digest, source_digest(contexts.new, path));
}

/* Returns a blame that lists the strategy's changed files, and has no suspects yet. */
static struct blame blame_without_suspects(const struct symptom *leading,
                                           struct context_pair contexts) {
    struct blame blame = {.name = leading->name, .cause = leading->cause};
    struct names files = files_of(contexts.new, blame.name);
    bool is_new_strategy = !context_strategy(contexts.old, blame.name);
    bool has_old_files = files_of(contexts.old, blame.name).count > 0;
    if (files.count > 0 && is_new_strategy) {
        /* The first file is the strategy's own, and only that is sure to be new. */
        names_add(&blame.changed, files.items[0]);
    } else if (files.count > 0 && has_old_files) {
        for (size_t i = 0; i < files.count; i++)
            if (has_changed(contexts, files.items[i]))
                names_add(&blame.changed, files.items[i]);
    } else {
        blame.evidence = FILES_UNKNOWN;
        return blame;
    }
    blame.evidence = blame.changed.count > 0 ? FILES_CHANGED : FILES_UNCHANGED;
    return blame;
}

/* ---- Narrowing the suspects */

/* Whether at least half of the compared strategies that are built from this file got worse. */
static bool harms_most_users(const char *path, struct blames blames, struct context_pair contexts) {
    size_t users = 0;
    size_t harmed = 0;
    for (size_t f = 0; f < contexts.new->functions.count; f++) {
        const struct function_facts *function = &contexts.new->functions.items[f];
        for (size_t s = 0; s < function->strategies.count; s++) {
            const struct strategy_facts *strategy = &function->strategies.items[s];
            if (!names_contain(strategy->files, path))
                continue;
            struct case_name name = {.function = function->name, .strategy = strategy->name};
            if (blame_for(blames, name)) {
                users++;
                harmed++;
            } else if (context_strategy(contexts.old, name)) {
                users++;
            }
        }
    }
    return 2 * harmed >= users;
}

/* A file is no suspect if most of the strategies that use it are unharmed, unless that is true of
 * every changed file. */
static void choose_suspects(struct blame *blame, struct blames blames,
                            struct context_pair contexts) {
    for (size_t i = 0; i < blame->changed.count; i++)
        if (harms_most_users(blame->changed.items[i], blames, contexts))
            APPEND(blame->suspects, blame->changed.items[i]);
    if (blame->suspects.count == 0)
        APPEND_ALL(blame->suspects, blame->changed);
}

/* A changed file that is the only suspect for the same cause in another strategy explains this one
 * too. Such a file is shared, even if it harms few of its users. */
static void prefer_shared_suspect(struct blame *blame, struct blames blames) {
    for (size_t i = 0; i < blames.count; i++) {
        const struct blame *other = &blames.items[i];
        if (other == blame || other->cause != blame->cause || other->suspects.count != 1)
            continue;
        const char *path = other->suspects.items[0];
        if (names_contain(blame->changed, path)) {
            names_free(&blame->suspects);
            APPEND(blame->suspects, path);
            return;
        }
    }
}

struct blames assign_blame(struct symptoms symptoms, struct context_pair contexts) {
    struct blames blames = {0};
    for (size_t i = 0; i < symptoms.count; i++) {
        const struct symptom *leading = &symptoms.items[i];
        if (blame_for(blames, leading->name))
            continue;
        for (size_t later = i + 1; later < symptoms.count; later++) {
            const struct symptom *other = &symptoms.items[later];
            if (is_same_strategy(other->name, leading->name) && explains_better(other, leading))
                leading = other;
        }
        APPEND(blames, blame_without_suspects(leading, contexts));
    }
    for (size_t i = 0; i < blames.count; i++)
        choose_suspects(&blames.items[i], blames, contexts);
    for (size_t i = 0; i < blames.count; i++)
        prefer_shared_suspect(&blames.items[i], blames);
    return blames;
}

void blames_free(struct blames *blames) {
    for (size_t i = 0; i < blames->count; i++) {
        names_free(&blames->items[i].changed);
        names_free(&blames->items[i].suspects);
    }
    free(blames->items);
    *blames = (struct blames){0};
}
