/* Makes the paths of an exploration relative to its baseline file, and stores it there. */
#include "cli/baseline_explorations.h"

#include "base/files.h"
#include "base/memory.h"
#include "cli/fail.h"
#include "cli/result_files.h"
#include "program/saved_check.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* ---- Paths */

/* Resolves the links among the path's folders, but not its last name. A link there is part of the
 * checkout, while its target may lie anywhere. A relative path starts from `folder`. */
static const char *absolute_path(const char *folder, const char *path) {
    char *whole = path[0] == '/' ? formatted("%s", path) : formatted("%s/%s", folder, path);
    size_t length = strlen(whole);
    while (length > 1 && whole[length - 1] == '/') {
        length--;
        whole[length] = '\0';
    }
    const char *joined = moved_to_permanent(whole, length + 1);

    const char *name = basename(joined);
    if (same_text(name, ".") || same_text(name, ".."))
        return path_resolved(joined) ?: joined;
    const char *parent = path_resolved(permanent_text("%.*s", (int)(name - joined), joined));
    if (!parent || same_text(parent, "/"))
        return joined;
    return permanent_text("%s/%s", parent, name);
}

/* Whether two absolute paths start with the same folder, such as /home. */
static bool share_a_top_folder(const char *a, const char *b) {
    size_t length = 1 + strcspn(a + 1, "/");
    return strncmp(a, b, length) == 0 && (b[length] == '/' || b[length] == '\0');
}

/* Returns the way from `start` to a path that starts from `folder`. A path such as
 * /usr/share/samples does not move with a checkout, so it stays absolute. */
static const char *path_seen_from(const char *start, const char *folder, const char *path) {
    const char *absolute = absolute_path(folder, path);
    if (path[0] == '/' && !share_a_top_folder(start, absolute))
        return path;
    return path_between(start, absolute);
}

const char *stored_sample_path(const char *file, const char *folder, const char *path) {
    return path_seen_from(folder_of_file(file), folder, path);
}

const char *sample_path_in_folder(const char *file, const char *folder, const char *stored) {
    if (stored[0] == '/')
        return stored;
    return path_seen_from(folder, folder_of_file(file), stored);
}

void require_storable_samples(struct names paths) {
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        require_utf8(path, "Rename it, or name its folder");
        struct stat facts;
        bool exists = stat(path, &facts) == 0;
        if (exists && !S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode))
            fail("%s is not a file or a folder, so `check` could not read it again. Save the "
                 "sample to a file",
                 path);
    }
}

/* ---- Saving */

struct names overflowing_samples_of(const char *file, const char *folder,
                                    const struct exploration *result) {
    struct names paths = {0};
    for (size_t i = 0; i < result->crashes.count; i++) {
        const struct record *record = &result->crashes.items[i];
        if (record->threshold.verdict == VERDICT_OVERFLOWS)
            names_add(&paths, stored_sample_path(file, folder, shape_sample(record->name.shape)));
    }
    MAKE_PERMANENT(paths);
    return paths;
}

void save_exploration(const char *file, struct names paths,
                      const struct exploration_request *request, const struct exploration *result) {
    const char *folder = path_resolved(".");
    const struct program_query *asked = &request->asked;
    struct saved_exploration saved = {
        .name = asked->program.name.function,
        .stacks = asked->query.stacks,
        .options = request->options,
        .check = saved_options_of(&asked->program, &asked->query),
        .overflowing_samples = overflowing_samples_of(file, folder, result),
    };
    saved.check.folder = path_between(folder_of_file(file), folder);
    for (size_t i = 0; i < paths.count; i++)
        names_add(&saved.samples, stored_sample_path(file, folder, paths.items[i]));
    MAKE_PERMANENT(saved.samples);

    struct baseline_entries entries = {0};
    APPEND(entries.explorations, saved);
    for (size_t i = 0; i < result->queries.count; i++) {
        struct records records = result->answers[i].records;
        for (size_t r = 0; r < records.count; r++)
            APPEND(entries.answers,
                   answer_to_save(file, folder, &result->queries.items[i], &records.items[r]));
    }
    store_in_baseline(file, entries);
    free(entries.answers.items);
    free(entries.explorations.items);
}
