/* Walks the files and folders that are named as samples, and reads each file. */
#include "cli/samples.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fts.h>
#include <string.h>

/* All samples are held in memory, so these limits catch a folder that was named by mistake. */
enum { LARGEST_SAMPLE_BYTES = 16 << 20, MOST_SAMPLES = 10000 };

static int compare_entry_names(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* Each add_ function returns a problem, or NULL. */
static const char *add_sample(struct samples *samples, const char *path, const char *name) {
    struct bytes text = file_read(path, LARGEST_SAMPLE_BYTES);
    if (!text.data && errno == EFBIG)
        return permanent_text("%s: it is too large: the limit for a sample is %s", path,
                              size_text(LARGEST_SAMPLE_BYTES));
    if (!text.data)
        return permanent_text("%s: %s", path, strerror(errno));
    APPEND(*samples, (struct sample){.name = permanent_text("%s", name), .text = text});
    if (samples->count > MOST_SAMPLES)
        return permanent_text("there are too many samples: the limit is %s",
                              count_text(MOST_SAMPLES));
    return NULL;
}

static bool was_named_by_user(const FTSENT *entry) {
    return entry->fts_level == FTS_ROOTLEVEL;
}

/* Hidden files and folders, such as .git and an editor's own files, are not samples. */
static bool is_hidden(const FTSENT *entry) {
    return entry->fts_name[0] == '.' && !was_named_by_user(entry);
}

static bool should_be_read(const FTSENT *entry) {
    switch (entry->fts_info) {
    case FTS_F:      /* a regular file */
    case FTS_SLNONE: /* a broken link, which the attempt to read will report */
        return true;
    case FTS_DEFAULT: /* a pipe or a device, which could block for ever */
        return was_named_by_user(entry);
    default:
        return false;
    }
}

static const char *add_samples_under(struct samples *samples, const char *folder,
                                     const char *name) {
    const char *path = folder && name[0] != '/' ? permanent_text("%s/%s", folder, name) : name;
    /* A sample is named by its path without the folder that was just put in front. */
    size_t folder_length = strlen(path) - strlen(name);
    char *roots[] = {(char *)path, NULL};
    FTS *tree = fts_open(roots, FTS_LOGICAL, compare_entry_names);
    if (!tree)
        return permanent_text("%s: %s", path, strerror(errno));
    const char *problem = NULL;
    for (FTSENT *entry = fts_read(tree); entry && !problem; entry = fts_read(tree)) {
        if (is_hidden(entry))
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_errno)
            problem = permanent_text("%s: %s", entry->fts_path, strerror(entry->fts_errno));
        else if (should_be_read(entry))
            problem = add_sample(samples, entry->fts_path, entry->fts_path + folder_length);
    }
    fts_close(tree);
    return problem;
}

const char *read_samples(const char *folder, struct names paths, struct samples *samples) {
    *samples = (struct samples){0};
    for (size_t i = 0; i < paths.count; i++) {
        const char *problem = add_samples_under(samples, folder, paths.items[i]);
        if (problem)
            return problem;
    }
    if (samples->count == 0)
        return permanent_text("there is no sample in %s. Give a file that the program accepts",
                              names_joined(paths, " or "));
    return NULL;
}
