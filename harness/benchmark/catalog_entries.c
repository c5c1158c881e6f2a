/* Turns the keys and values of a @catalog file into the members of functions and cases. */
#include "benchmark/catalog_entries.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum field_type { FIELD_TEXT, FIELD_COUNT, FIELD_FLAG };

/* Says which member of a struct a key sets. A NULL key ends a table of fields. */
struct field {
    const char *key;
    enum field_type type;
    size_t offset;
};

#define FUNCTION_FIELD(type, name) {#name, FIELD_##type, offsetof(struct function, name)},
#define CASE_FIELD(type, name) {#name, FIELD_##type, offsetof(struct built_case, name)},

/* clang-format off */
static const struct field function_fields[] = {
    SPEC_FIELDS(FUNCTION_FIELD)
    FUNCTION_FIELD(FLAG, has_reference)
    FUNCTION_FIELD(FLAG, has_result_bits)
    {.key = NULL},
};

static const struct field case_fields[] = {
    STRATEGY_FIELDS(CASE_FIELD)
    CASE_FIELD(COUNT, declared_growth)
    CASE_FIELD(FLAG, has_run)
    CASE_FIELD(FLAG, has_call_trace)
    {.key = NULL},
};
/* clang-format on */

struct pair {
    const char *key, *value;
};

/* Returns the text that starts at `*position`, and moves the position past the text's NUL. */
static const char *take_text(struct bytes content, size_t *position) {
    if (*position >= content.length)
        return "";
    const char *text = content.data + *position;
    *position += strlen(text) + 1;
    return text;
}

/* Most keys differ in their first letter, and testing that costs far less than a call. */
static bool has_key(struct pair pair, const char *key) {
    return pair.key[0] == key[0] && strcmp(pair.key, key) == 0;
}

static const struct field *field_for(const struct field *fields, struct pair pair) {
    for (size_t i = 0; fields[i].key; i++)
        if (has_key(pair, fields[i].key))
            return &fields[i];
    return NULL;
}

/* `fields` describes the struct at `entry`. A key that is not among them is ignored. */
static void set_field(void *entry, const struct field *fields, struct pair pair) {
    const struct field *field = field_for(fields, pair);
    if (!field)
        return;

    void *member = (char *)entry + field->offset;
    switch (field->type) {
    case FIELD_TEXT:
        *(const char **)member = pair.value;
        break;
    case FIELD_COUNT:
        *(unsigned long *)member = strtoul(pair.value, NULL, 10);
        break;
    case FIELD_FLAG:
        *(bool *)member = strcmp(pair.value, "0") != 0;
        break;
    }
}

static void set_function_field(struct function *function, struct pair pair) {
    if (has_key(pair, "function")) {
        function->name = pair.value;
    } else if (has_key(pair, "size")) {
        APPEND(function->sizes, strtoul(pair.value, NULL, 10));
    } else if (has_key(pair, "prebuilt")) {
        /* scripts/kit/cases.mk adds this key, with an empty value if there is no such library. */
        function->prebuilt = pair.value[0] != '\0' ? pair.value : NULL;
    } else {
        set_field(function, function_fields, pair);
    }
}

void catalog_parse_entries(struct bytes content, const struct built_case *common,
                           struct function *function, struct cases *cases) {
    /* The case that the pairs are describing, or NULL while they describe the function. */
    struct built_case *item = NULL;
    size_t position = 0;
    while (position < content.length) {
        struct pair pair;
        pair.key = take_text(content, &position);
        pair.value = take_text(content, &position);

        if (has_key(pair, "strategy")) {
            item = permanent_copy(common, sizeof *common);
            item->name.strategy = pair.value;
            APPEND(*cases, item);
            continue;
        }
        if (has_key(pair, "function"))
            item = NULL;

        if (item)
            set_field(item, case_fields, pair);
        else if (function)
            set_function_field(function, pair);
    }
}
