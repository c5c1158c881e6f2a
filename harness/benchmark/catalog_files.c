/* Reads a catalog from the files that scripts/kit/cases.mk and benchmark/worker/entries.c write. */
#include "base/files.h"
#include "base/memory.h"
#include "benchmark/catalog.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_CATALOG_BYTES = 64 << 20 };

enum key_type { KEY_TEXT, KEY_COUNT, KEY_FLAG };

/* Says which member of a struct a key of the catalog sets. A NULL name ends a table of them. */
struct key {
    const char *name;
    enum key_type type;
    size_t offset;
};

#define FUNCTION_KEY(type, name) {#name, KEY_##type, offsetof(struct function, name)},
#define CASE_KEY(type, name) {#name, KEY_##type, offsetof(struct built_case, name)},

/* clang-format off */
static const struct key function_keys[] = {
    SPEC_FIELDS(FUNCTION_KEY)
    FUNCTION_KEY(FLAG, has_reference)
    FUNCTION_KEY(FLAG, has_result_bits)
    {0},
};

static const struct key case_keys[] = {
    CASE_KEY(TEXT, summary)
    CASE_KEY(TEXT, algorithm)
    CASE_KEY(TEXT, try_instead)
    CASE_KEY(TEXT, same_frames_as)
    CASE_KEY(TEXT, unavailable)
    CASE_KEY(COUNT, declared_growth)
    CASE_KEY(COUNT, range)
    CASE_KEY(COUNT, order)
    CASE_KEY(FLAG, exponential)
    CASE_KEY(FLAG, has_run)
    CASE_KEY(FLAG, has_call_trace)
    {0},
};
/* clang-format on */

/* A name that is not among the keys is ignored. */
static void set_field(void *entry, const struct key *keys, const char *name, const char *value) {
    const struct key *key = keys;
    while (key->name && strcmp(key->name, name) != 0)
        key++;
    if (!key->name)
        return;

    void *member = (char *)entry + key->offset;
    switch (key->type) {
    case KEY_TEXT:
        *(const char **)member = value;
        break;
    case KEY_COUNT:
        *(unsigned long *)member = strtoul(value, NULL, 10);
        break;
    case KEY_FLAG:
        *(bool *)member = strcmp(value, "0") != 0;
        break;
    }
}

/* The bytes last, so texts can point into them. They are empty if the catalog has a problem. */
static struct bytes read_built(struct catalog *catalog, const char *folder, const char *name) {
    const char *path = permanent_text("%s/%s", folder, name);
    struct bytes content = file_read(path, LARGEST_CATALOG_BYTES);
    if (!content.data && !catalog->problem)
        catalog->problem = permanent_text("cannot read %s: %s. Run make, or install recbench again",
                                          path, strerror(errno));
    return content.data ? content : (struct bytes){formatted("%s", ""), 0};
}

/* `function` is NULL for all builds but the first, since they describe it alike. */
static void read_entries(struct catalog *catalog, struct built_case blank,
                         struct function *function) {
    struct bytes content =
        read_built(catalog, blank.build_folder, permanent_text("%s/@catalog", blank.name.function));
    struct built_case *item = NULL;
    for (const char *key = content.data, *value; key < content.data + content.length;
         key = value + strlen(value) + 1) {
        value = key + strlen(key) + 1;
        if (strcmp(key, "strategy") == 0) {
            blank.name.strategy = value;
            item = permanent_copy(&blank, sizeof blank);
            APPEND(catalog->cases, item);
        } else if (strcmp(key, "function") == 0) {
            item = NULL;
            if (function)
                function->name = value;
        } else if (item) {
            set_field(item, case_keys, key, value);
        } else if (function && strcmp(key, "size") == 0) {
            APPEND(function->sizes, strtoul(value, NULL, 10));
        } else if (function && strcmp(key, "prebuilt") == 0) {
            function->prebuilt = *value ? value : NULL;
        } else if (function) {
            set_field(function, function_keys, key, value);
        }
    }
}

static const char *settle_sizes(struct function *function) {
    static unsigned long default_sizes[] = {10, 100, 1000, 10000};
    while (function->sizes.count && !function->sizes.items[function->sizes.count - 1])
        function->sizes.count--;
    if (!function->sizes.count) {
        function->sizes.items = default_sizes;
        function->sizes.count = COUNT_OF(default_sizes);
    }
    const unsigned long *sizes = function->sizes.items;
    if (!function->typical_n)
        function->typical_n = sizes[function->sizes.count / 2];
    bool has_typical_n = false;
    for (size_t i = 0; i < function->sizes.count; i++) {
        if (sizes[i] <= (i ? sizes[i - 1] : 0) || sizes[i] > LARGEST_N)
            return permanent_text("%s/spec.c: .sizes must be positive and ascending",
                                  function->name);
        has_typical_n |= sizes[i] == function->typical_n;
    }
    if (!has_typical_n)
        return permanent_text("%s/spec.c: .typical_n must be one of .sizes", function->name);
    if (function->range && function->range < largest_size(function))
        function->range = largest_size(function);
    return NULL;
}

static const char *settled_strategy(struct names strategies, const char *named, const char *usual,
                                    const char *function) {
    if (named && !names_contain(strategies, named))
        note("%s/spec.c names the strategy '%s', which does not exist", function, named);
    else if (named)
        return named;
    return names_contain(strategies, usual) ? usual : strategies.items[0];
}

/* Returns what is wrong with the function, or NULL. */
static const char *settle(struct function *function, struct cases all) {
    struct cases own = cases_where(all, function->name, NULL, NULL);
    struct names strategies = cases_strategies(own);
    if (!strategies.count)
        return permanent_text("%s has a spec.c but no strategy", function->name);
    for (size_t i = 0; i < own.count; i++)
        if (!own.items[i]->has_run && !own.items[i]->unavailable)
            return permanent_text("%s/%s.c: IMPLEMENTATION needs .run", function->name,
                                  own.items[i]->name.strategy);
    function->reference_strategy =
        settled_strategy(strategies, function->baseline, "loop", function->name);
    function->eval_default =
        settled_strategy(strategies, function->eval_default, "trampoline", function->name);
    names_free(&strategies);
    cases_free(&own);
    return settle_sizes(function);
}

/* An order of 0, which is none, wraps around to the last place. */
static int by_place(unsigned long order_a, const char *a, unsigned long order_b, const char *b) {
    return order_a != order_b ? (order_a - 1 > order_b - 1 ? 1 : -1) : strcmp(a, b);
}

static int by_reading_order(const void *left, const void *right) {
    const struct built_case *a = *(const struct built_case *const *)left;
    const struct built_case *b = *(const struct built_case *const *)right;
    int order =
        by_place(a->function->order, a->name.function, b->function->order, b->name.function);
    if (!order)
        order = (int)a->build_position - (int)b->build_position;
    return order ? order : by_place(a->order, a->name.strategy, b->order, b->name.strategy);
}

static struct build read_build(struct catalog *catalog, const char *folder, const char *name) {
    char *flags = read_built(catalog, folder, permanent_text("%s/@about", name)).data,
         *version = flags;
    strsep(&version, "\n");
    char *compiler = strsep(&version, "\n");
    return (struct build){name, compiler && *compiler ? compiler : NULL, flags, false};
}

struct catalog catalog_read(const char *folder, struct names builds, struct names functions) {
    struct catalog catalog = {.functions = functions};
    struct function *described = resize(NULL, functions.count, sizeof *described);
    memset(described, 0, functions.count * sizeof *described);
    size_t present = 0;
    for (size_t b = 0; b < builds.count; b++) {
        APPEND(catalog.builds, read_build(&catalog, folder, builds.items[b]));
        if (!catalog.builds.items[b].compiler)
            continue;
        struct built_case blank = {.name.build = builds.items[b],
                                   .build_folder = permanent_text("%s/%s", folder, builds.items[b]),
                                   .build_position = b};
        for (size_t f = 0; f < functions.count; f++) {
            blank.name.function = functions.items[f];
            blank.function = &described[f];
            read_entries(&catalog, blank, present ? NULL : &described[f]);
            if (!described[f].name && !catalog.problem)
                catalog.problem =
                    permanent_text("%s/spec.c has no FUNCTION(...)", functions.items[f]);
        }
        present++;
    }
    if (catalog.cases.count)
        qsort(catalog.cases.items, catalog.cases.count, sizeof(const struct built_case *),
              by_reading_order);
    for (size_t f = 0; present && f < functions.count && !catalog.problem; f++)
        catalog.problem = settle(&described[f], catalog.cases);
    if (!present)
        free(described);
    return catalog;
}

struct catalog catalog_built_in(void) {
    /* make sets the variable, so that two of them with different IMPLS can run at once. */
    const char *folder = getenv("RECBENCH_CASES");
    if (!folder || !*folder)
        folder = permanent_text("%s/cases", own_folder());
    if (access(folder, F_OK) != 0)
        return (struct catalog){
            .problem = permanent_text(
                "the textbook's cases are not in %s. Run `make` or `make install` in recbench's "
                "source folder to get them. A program after --, and --impls, work without them",
                folder)};
    char *real_folder = realpath(folder, NULL);
    folder = permanent_text("%s", real_folder ? real_folder : folder);
    free(real_folder);
    struct catalog lists = {0};
    struct names builds = names_split(read_built(&lists, folder, "@builds").data);
    struct names functions = names_split(read_built(&lists, folder, "@functions").data);
    return lists.problem ? lists : catalog_read(folder, builds, functions);
}
