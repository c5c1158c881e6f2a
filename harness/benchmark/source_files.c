/* Reads the @digests file that scripts/kit/digest-sources.sh writes for each function and build. */
#include "benchmark/source_files.h"

#include "base/files.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Real files take a few KiB. The limit only guards against a damaged folder. */
enum { LARGEST_FILE_BYTES = 64 << 20 };

/* Returns NULL if the strategy was not selected. */
static struct strategy_facts *strategy_named(struct function_facts *function, const char *name) {
    for (size_t i = 0; i < function->strategies.count; i++)
        if (same_text(function->strategies.items[i].name, name))
            return &function->strategies.items[i];
    return NULL;
}

/* The line is "STRATEGY<tab>DIGEST<tab>PATH". */
static void read_line(struct context *context, struct function_facts *function, char *line) {
    struct strategy_facts *strategy = strategy_named(function, strsep(&line, "\t"));
    const char *checksum = strsep(&line, "\t");
    /* strsep has moved `line` past the first two columns. What remains is the path, or NULL. */
    if (!strategy || !line || names_contain(strategy->files, line))
        return;
    const char *path = permanent_text("%s", line);
    APPEND(strategy->files, path);
    set_source_digest(context, path, permanent_text("%08lx", strtoul(checksum, NULL, 10)));
}

/* A file that cannot be read leaves the strategies without files, and the gate then says so. */
static void read_digests(struct context *context, struct function_facts *function,
                         const char *build_folder) {
    char *path = formatted("%s/%s/@digests", build_folder, function->name);
    struct bytes content = file_read(path, LARGEST_FILE_BYTES);
    char *unread = content.data;
    while (unread)
        read_line(context, function, strsep(&unread, "\n"));
    free(content.data);
    free(path);
}

/* Returns the path from the current folder to a user's folder of functions, or NULL for the
 * built-in ones. The link IMPLS, beside the folders of the builds, leads to the functions. The
 * built-in ones have no such link once installed, and before that their folder holds impl.h. */
static const char *user_folder(const char *build_folder) {
    const char *folder = path_resolved(permanent_text("%s/../IMPLS", build_folder));
    const char *header = path_resolved(permanent_text("%s/../kit/impl.h", build_folder));
    const char *current_folder = path_resolved(".");
    if (!folder || !current_folder || same_text(header, permanent_text("%s/impl.h", folder)))
        return NULL;
    return path_between(current_folder, folder);
}

void describe_source_files(struct context *context, struct cases cases) {
    if (cases.count == 0)
        return;
    context->impls_folder = user_folder(cases.items[0]->build_folder);
    for (size_t f = 0; f < context->functions.count; f++) {
        struct function_facts *function = &context->functions.items[f];
        /* Each build is read, since a file may include a header under only one compiler. */
        for (size_t b = 0; b < context->builds.count; b++) {
            struct cases built =
                cases_where(cases, function->name, NULL, context->builds.items[b].name);
            if (built.count > 0)
                read_digests(context, function, built.items[0]->build_folder);
            cases_free(&built);
        }
    }
}
