/* Reads a catalogue from a folder of built cases. The folder holds these files:
 *
 *   @builds, @functions       lists of names; only the folder of the built-in functions has them
 *   BUILD/@about              a line of flags, then the compiler's version if it is installed
 *   BUILD/FUNCTION/@catalog   the function and its strategies, as their worker describes them
 */
#include "base/files.h"
#include "base/memory.h"
#include "benchmark/catalog.h"
#include "benchmark/catalog_entries.h"
#include "benchmark/function_defaults.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Real files take a few KiB. The limit only guards against a damaged folder. */
enum { LARGEST_FILE_BYTES = 64 << 20 };

/* The content is never freed, so texts can point into it. If the file cannot be read, the content
 * is empty, and `*problem` says why unless it already holds an earlier problem. */
static struct bytes read_built_file(const char *path, const char **problem) {
    struct bytes content = file_read(path, LARGEST_FILE_BYTES);
    if (content.data)
        return content;
    if (!*problem)
        *problem = permanent_text("cannot read %s: %s. Run make, or install recbench again", path,
                                  strerror(errno));
    return (struct bytes){.data = permanent_copy("", sizeof ""), .length = 0};
}

static struct build read_build(const char *folder, const char *name, const char **problem) {
    char *unread = read_built_file(permanent_text("%s/%s/@about", folder, name), problem).data;
    struct build build = {.name = name};
    build.flags = strsep(&unread, "\n");
    const char *version = strsep(&unread, "\n");
    if (version && version[0] != '\0')
        build.compiler = version;
    return build;
}

/* Adds the cases of the catalogue's last build. `functions` has an element for each of the
 * catalogue's functions. Every build describes a function alike, so only the first fills it in. */
static void read_cases_of_last_build(struct catalog *catalog, const char *folder,
                                     struct function *functions) {
    size_t position = catalog->builds.count - 1;
    const char *build = catalog->builds.items[position].name;
    struct built_case common = {.name.build = build,
                                .build_folder = permanent_text("%s/%s", folder, build),
                                .build_position = position};
    for (size_t i = 0; i < catalog->functions.count; i++) {
        const char *name = catalog->functions.items[i];
        struct function *function = &functions[i];
        common.name.function = name;
        common.function = function;

        const char *path = permanent_text("%s/%s/@catalog", common.build_folder, name);
        struct bytes content = read_built_file(path, &catalog->problem);
        bool is_described = function->name != NULL;
        catalog_parse_entries(content, &common, is_described ? NULL : function, &catalog->cases);
        if (!function->name && !catalog->problem)
            catalog->problem = permanent_text("%s/spec.c has no FUNCTION(...)", name);
    }
}

/* Like strcmp, for two `.order` fields. An order of 0 means that none was given, and comes last. */
static int compare_orders(unsigned long a, unsigned long b) {
    return count_order(a == 0 ? NONE : a, b == 0 ? NONE : b);
}

static int by_place_in_tables(const void *left, const void *right) {
    const struct built_case *a = *(const struct built_case *const *)left;
    const struct built_case *b = *(const struct built_case *const *)right;
    int order = compare_orders(a->function->order, b->function->order);
    if (order == 0)
        order = strcmp(a->name.function, b->name.function);
    if (order == 0)
        order = count_order(a->build_position, b->build_position);
    if (order == 0)
        order = compare_orders(a->order, b->order);
    if (order == 0)
        order = strcmp(a->name.strategy, b->name.strategy);
    return order;
}

struct catalog catalog_read(const char *folder, struct names builds, struct names functions) {
    struct catalog catalog = {.functions = functions};
    struct function *described = resize(NULL, functions.count, sizeof *described);
    memset(described, 0, functions.count * sizeof *described);

    bool has_any_compiler = false;
    for (size_t i = 0; i < builds.count; i++) {
        struct build build = read_build(folder, builds.items[i], &catalog.problem);
        APPEND(catalog.builds, build);
        if (build.compiler) {
            has_any_compiler = true;
            read_cases_of_last_build(&catalog, folder, described);
        }
    }
    if (!has_any_compiler) {
        free(described);
        return catalog;
    }

    if (catalog.cases.count > 0)
        qsort(catalog.cases.items, catalog.cases.count, sizeof(const struct built_case *),
              by_place_in_tables);
    for (size_t i = 0; i < functions.count && !catalog.problem; i++) {
        struct cases own = cases_where(catalog.cases, described[i].name, NULL, NULL);
        catalog.problem = complete_function(&described[i], own);
        cases_free(&own);
    }
    return catalog;
}

static const char *built_in_folder(void) {
    /* make sets the variable, so that two makes with different IMPLS can run at once. */
    const char *folder = getenv("RECBENCH_CASES");
    if (folder && folder[0] != '\0')
        return folder;
    return permanent_text("%s/cases", own_folder());
}

static struct names read_names(const char *folder, const char *file, const char **problem) {
    struct bytes list = read_built_file(permanent_text("%s/%s", folder, file), problem);
    return names_split(list.data);
}

struct catalog catalog_built_in(void) {
    const char *folder = built_in_folder();
    const char *problem = NULL;
    if (access(folder, F_OK) != 0) {
        problem = permanent_text(
            "the textbook's cases are not in %s. Run `make` or `make install` in recbench's "
            "source folder to get them. A program after --, and --impls, work without them",
            folder);
        return (struct catalog){.problem = problem};
    }
    const char *real_folder = path_resolved(folder);
    if (real_folder)
        folder = real_folder;

    struct names builds = read_names(folder, "@builds", &problem);
    struct names functions = read_names(folder, "@functions", &problem);
    if (problem)
        return (struct catalog){.problem = problem};
    return catalog_read(folder, builds, functions);
}
