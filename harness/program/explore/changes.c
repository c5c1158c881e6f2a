/* Tries all the groups of one size side by side, and then the halves of those that failed. */
#include "program/explore/changes.h"

#include "base/memory.h"

#include <stdlib.h>

/* A group holds the keys at the positions first, first + stride, first + 2 * stride, and so on. */
struct group {
    size_t first, stride;
    bool can_be_changed;
};

struct groups {
    struct group *items;
    size_t count;
};

struct group_tests {
    struct oracle *oracle;
    struct change change;
    struct keys keys;
    struct groups groups; /* those that are being tried */
};

/* The caller frees `data`. */
static struct bytes text_with_group_changed(const struct group_tests *tests,
                                            const struct group *group) {
    struct kinds members = {0};
    for (size_t i = group->first; i < tests->keys.count; i += group->stride)
        kinds_add(&members, tests->keys.items[i]);

    const struct tokens *tokens = &tests->change.source->tokens;
    struct bytes text;
    FILE *stream = open_memstream(&text.data, &text.length);
    for (size_t i = 0; i < tokens->count; i++) {
        struct bytes rest = text_between(tokens, i, i + 1);
        if (kinds_contain(&members, tests->change.key_of(tokens, i))) {
            tests->change.write_changed(tokens, i, stream);
            rest.data += tokens->items[i].length;
            rest.length -= tokens->items[i].length;
        }
        fwrite(rest.data, 1, rest.length, stream);
    }
    fclose(stream);
    kinds_free(&members);
    return text;
}

static void try_one_group(void *context, size_t position) {
    const struct group_tests *tests = context;
    struct group *group = &tests->groups.items[position];
    struct bytes text = text_with_group_changed(tests, group);
    group->can_be_changed =
        accepts_changed(tests->oracle, tests->change.source, nest_of_text(text));
    free(text.data);
}

/* Replaces the groups by the halves of those that could not be changed. Where such a group is a
 * single key, that key is added to `spoilers` instead. */
static void halve_groups(struct group_tests *tests, struct keys *spoilers) {
    struct groups halves = {0};
    for (size_t i = 0; i < tests->groups.count; i++) {
        struct group group = tests->groups.items[i];
        if (group.can_be_changed)
            continue;
        size_t second = group.first + group.stride;
        if (second >= tests->keys.count) {
            APPEND(*spoilers, tests->keys.items[group.first]);
        } else {
            APPEND(halves, (struct group){.first = group.first, .stride = 2 * group.stride});
            APPEND(halves, (struct group){.first = second, .stride = 2 * group.stride});
        }
    }
    free(tests->groups.items);
    tests->groups = halves;
}

struct keys keys_that_spoil(struct oracle *oracle, struct change change, struct keys keys,
                            size_t first_groups) {
    struct group_tests tests = {.oracle = oracle, .change = change, .keys = keys};
    for (size_t i = 0; i < keys.count && i < first_groups; i++)
        APPEND(tests.groups, (struct group){.first = i, .stride = first_groups});

    struct keys spoilers = {0};
    while (tests.groups.count > 0) {
        struct oracle_tasks tasks = {.perform = try_one_group,
                                     .context = &tests,
                                     .count = tests.groups.count,
                                     .most_runs_each = 1};
        /* A group that the budget leaves untried counts as one that cannot be changed. */
        perform_within_budget(oracle, tasks);
        halve_groups(&tests, &spoilers);
    }
    return spoilers;
}
