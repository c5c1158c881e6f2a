/* An exploration is one JSON object, with the fields of three tables and a list of stacks. */
#include "results/json/exploration_json.h"

#include "base/memory.h"
#include "results/json/field_tables.h"

/* An unlimited stack is null, as it is in a record. */
static json_t *stacks_json(struct sizes stacks) {
    json_t *array = json_array();
    for (size_t i = 0; i < stacks.count; i++) {
        unsigned long bytes = stacks.items[i];
        json_t *size = bytes == UNLIMITED_STACK ? json_null() : json_integer((json_int_t)bytes);
        json_array_append_new(array, size);
    }
    return array;
}

json_t *explorations_json(struct saved_explorations explorations) {
    json_t *array = json_array();
    for (size_t i = 0; i < explorations.count; i++) {
        const struct saved_exploration *saved = &explorations.items[i];
        json_t *object = put_fields(json_object(), exploration_fields, saved);
        json_object_set_new(object, "stacks", stacks_json(saved->stacks));
        put_fields(object, explore_option_fields, &saved->options);
        put_fields(object, saved_check_fields, &saved->check);
        json_array_append_new(array, object);
    }
    return array;
}

/* Returns whether the array holds at least one stack, and only sizes in ascending order. */
static bool read_stacks(const json_t *array, struct sizes *stacks) {
    bool is_valid = json_array_size(array) > 0;
    unsigned long previous = 0;
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *size = json_array_get(array, i);
        unsigned long bytes = json_is_null(size) ? UNLIMITED_STACK : count_in(size);
        /* A value that is no count is read as NONE, and so is rejected as too large. */
        bool is_too_large = !json_is_null(size) && bytes > LARGEST_SIZE_BYTES;
        if (is_too_large || bytes <= previous)
            is_valid = false;
        APPEND(*stacks, bytes);
        previous = bytes;
    }
    MAKE_PERMANENT(*stacks);
    return is_valid;
}

static const char *read_exploration(const json_t *object, struct saved_exploration *saved) {
    const char *problem = get_fields(object, exploration_fields, saved);
    if (!problem)
        problem = get_fields(object, explore_option_fields, &saved->options);
    if (!problem)
        problem = get_fields(object, saved_check_fields, &saved->check);
    if (problem)
        return problem;
    if (!read_stacks(json_object_get(object, "stacks"), &saved->stacks))
        return "\"stacks\" is not a list of sizes in ascending order";
    bool has_search = saved->samples.count > 0 && saved->options.most_runs > 0;
    if (!saved->name || !has_search || !saved_check_is_whole(&saved->check))
        return "lacks a name, a sample, a command, a folder or a limit";
    return NULL;
}

const char *read_explorations(const json_t *array, struct saved_explorations *explorations) {
    /* If a damaged list were taken for an empty one, `check` would skip it and pass. */
    if (array && !json_is_array(array))
        return "\"explorations\" is not a list";
    for (size_t i = 0; i < json_array_size(array); i++) {
        struct saved_exploration saved = {.check = BLANK_SAVED_CHECK};
        const char *problem = read_exploration(json_array_get(array, i), &saved);
        if (problem)
            return permanent_text("exploration %zu: %s", i + 1, problem);
        APPEND(*explorations, saved);
    }
    return NULL;
}
