#include "cli/samples.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/fail.h"

#include <errno.h>
#include <fts.h>
#include <string.h>

enum { LARGEST_SAMPLE_BYTES = 16 << 20, MOST_SAMPLES = 10000 };

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void add_sample(struct samples *samples, const char *path) {
    struct bytes text = file_read(path, LARGEST_SAMPLE_BYTES);
    if (!text.data && errno == EFBIG)
        fail("%s: it is too large: the limit for a sample is %s", path,
             size_text(LARGEST_SAMPLE_BYTES));
    if (!text.data)
        fail("%s: %s", path, strerror(errno));
    if (text.length)
        APPEND(*samples, (struct sample){permanent_text("%s", path), .text = text});
    else
        note("skipped %s: it is empty", path);
    if (samples->count > MOST_SAMPLES)
        fail("there are too many samples: the limit is %s", count_text(MOST_SAMPLES));
}

struct samples read_samples(struct names paths) {
    struct samples samples = {0};
    for (size_t i = 0; i < paths.count; i++) {
        FTS *tree = fts_open((char *[]){(char *)paths.items[i], NULL}, FTS_LOGICAL, by_name);
        if (!tree)
            fail("%s: %s", paths.items[i], strerror(errno));
        for (FTSENT *entry; (entry = fts_read(tree));) {
            bool is_named = entry->fts_level == FTS_ROOTLEVEL;
            /* Such as .git, and an editor's own files. */
            if (!is_named && *entry->fts_name == '.')
                fts_set(tree, entry, FTS_SKIP);
            else if (entry->fts_errno)
                fail("%s: %s", entry->fts_path, strerror(entry->fts_errno));
            else if (entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE ||
                     (is_named && entry->fts_info == FTS_DEFAULT))
                add_sample(&samples, entry->fts_path);
        }
        fts_close(tree);
    }
    if (!samples.count)
        fail("there is no sample in %s. Give a file that the program accepts",
             names_joined(paths, " or "));
    return samples;
}
