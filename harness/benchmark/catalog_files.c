/* Reads a catalogue from a folder of built cases. The folder holds these files:
 *
 *   @builds, @functions       lists of names; only the folder of the built-in functions has them
 *   BUILD/@about              a line of flags, then the compiler's version if it is installed
 *   BUILD/FUNCTION/@catalog   the function and its strategies, as their worker describes them
 *   BUILD/FUNCTION/@digests   the files that they were built from; source_files.c reads this one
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
    if (content.data) {
        /* Each read has spare room. Giving it back lets the next read use the same pages. */
        content.data = moved_to_permanent(content.data, content.length + 1);
        return content;
    }
    if (!*problem)
        *problem = permanent_text("cannot read %s: %s. Run make, or install recbench again", path,
                                  strerror(errno));
    return (struct bytes){.data = permanent_copy("", sizeof ""), .length = 0};
}

static struct build read_build(const char *folder, const char *name, const char **problem) {
    char *unread = read_built_file(permanent_text("%s/%s/@about", folder, name), problem).data;
    struct build build = {.name = name};
    build.flags = strsep(&unread, "\n");
    /* If the file has only one line, `unread` is NULL by now, and strsep then returns NULL. */
    const char *version = strsep(&unread, "\n");
    if (version && version[0] != '\0')
        build.compiler = version;
    return build;
}

/* Like strcmp, for two `.order` fields. An order of 0 means that none was given, and comes last. */
static int compare_orders(unsigned long a, unsigned long b) {
    return count_order(a == 0 ? NONE : a, b == 0 ? NONE : b);
}

static int by_strategy(const void *left, const void *right) {
    const struct built_case *a = *(const struct built_case *const *)left;
    const struct built_case *b = *(const struct built_case *const *)right;
    int order = compare_orders(a->order, b->order);
    return order != 0 ? order : strcmp(a->name.strategy, b->name.strategy);
}

/* A function while it is being read. Every command reads the catalogue when it starts, so each
 * function's cases are kept apart, which saves sorting and searching the list of all cases. */
struct function_cases {
    const char *name;
    struct function *function; /* permanent */
    struct cases cases;        /* by build, then strategy */
};

static int by_function(const void *left, const void *right) {
    const struct function_cases *a = left;
    const struct function_cases *b = right;
    int order = compare_orders(a->function->order, b->function->order);
    return order != 0 ? order : strcmp(a->name, b->name);
}

/* Adds the function's cases in one build. `problem` is as for read_built_file. */
static void read_cases(struct function_cases *own, const char *build, const char *build_folder,
                       const char **problem) {
    char *path = formatted("%s/%s/@catalog", build_folder, own->name);
    struct bytes content = read_built_file(path, problem);
    free(path);

    struct built_case common = {.name = {.function = own->name, .build = build},
                                .function = own->function,
                                .build_folder = build_folder};
    /* Every build describes a function alike, so only the first fills it in. A function has no
     * name until then. */
    struct function *undescribed = own->function->name ? NULL : own->function;
    size_t first_new = own->cases.count;
    catalog_parse_entries(content, &common, undescribed, &own->cases);
    if (!own->function->name && !*problem)
        *problem = permanent_text("%s/spec.c has no FUNCTION(...)", own->name);

    size_t new_count = own->cases.count - first_new;
    if (new_count > 0)
        qsort(&own->cases.items[first_new], new_count, sizeof(const struct built_case *),
              by_strategy);
}

struct catalog catalog_read(const char *folder, struct names builds, struct names functions) {
    struct catalog catalog = {.functions = functions};
    struct function_cases *all = resize(NULL, functions.count, sizeof *all);
    const struct function blank = {0};
    for (size_t f = 0; f < functions.count; f++)
        all[f] = (struct function_cases){.name = functions.items[f],
                                         .function = permanent_copy(&blank, sizeof blank)};

    bool has_any_compiler = false;
    for (size_t b = 0; b < builds.count; b++) {
        struct build build = read_build(folder, builds.items[b], &catalog.problem);
        APPEND(catalog.builds, build);
        if (!build.compiler)
            continue;
        has_any_compiler = true;
        const char *build_folder = permanent_text("%s/%s", folder, build.name);
        for (size_t f = 0; f < functions.count; f++)
            read_cases(&all[f], build.name, build_folder, &catalog.problem);
    }

    if (has_any_compiler)
        for (size_t f = 0; f < functions.count && !catalog.problem; f++)
            catalog.problem = complete_function(all[f].function, all[f].cases);

    qsort(all, functions.count, sizeof *all, by_function);
    for (size_t f = 0; f < functions.count; f++) {
        APPEND_ALL(catalog.cases, all[f].cases);
        cases_free(&all[f].cases);
    }
    free(all);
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
            "the built-in functions are not in %s. Run `make` or `make install` in recbench's "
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
