/* Computes the kinds of constructs, and keeps sets of them in libc's search trees. */
#include "program/explore/kinds.h"

#include "base/hash.h"

#include <search.h>

enum { NO_CLASS = 0, TOP_LEVEL_SCOPE = 0, BRACKET_SCOPE_SEED = 1 };

static uint32_t class_before(const struct tokens *tokens, size_t position) {
    return position > 0 ? tokens->items[position - 1].class : NO_CLASS;
}

uint64_t scope_of(const struct tokens *tokens, size_t position) {
    size_t bracket = tokens->items[position].parent;
    if (bracket == NOWHERE)
        return TOP_LEVEL_SCOPE;
    uint64_t scope = hash_with(BRACKET_SCOPE_SEED, tokens->items[bracket].class);
    uint32_t before_bracket = class_before(tokens, bracket);
    bool follows_a_word = before_bracket >= WORD;
    return hash_with(scope, follows_a_word ? before_bracket : NO_CLASS);
}

uint64_t hash_with_classes(uint64_t hash, const struct tokens *tokens, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        hash = hash_with(hash, tokens->items[i].class);
    return hash;
}

uint64_t kind_of_piece(const struct tokens *tokens, size_t first, size_t end) {
    uint64_t surroundings = hash_with(scope_of(tokens, first), class_before(tokens, first));
    return hash_with_classes(surroundings, tokens, first, end);
}

/* ---- Sets */

/* The tree holds the kinds themselves in place of pointers, so its keys need no memory. */
static void *as_key(uint64_t kind) {
    return (void *)kind; /* NOLINT(performance-no-int-to-ptr) */
}

static int compare_keys(const void *left, const void *right) {
    if (left == right)
        return 0;
    return (uintptr_t)left < (uintptr_t)right ? -1 : 1;
}

static void free_nothing(void *key) {
    (void)key;
}

bool kinds_contain(const struct kinds *kinds, uint64_t kind) {
    return tfind(as_key(kind), &kinds->tree, compare_keys) != NULL;
}

bool kinds_add(struct kinds *kinds, uint64_t kind) {
    if (kinds_contain(kinds, kind))
        return false;
    return tsearch(as_key(kind), &kinds->tree, compare_keys) != NULL;
}

void kinds_free(struct kinds *kinds) {
    tdestroy(kinds->tree, free_nothing);
}
