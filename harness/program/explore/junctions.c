/* Keeps the pairs of neighbouring families, and extends them by analogy. */
#include "program/explore/junctions.h"

#include "base/memory.h"

#include <stdlib.h>

/* A family that occurs this often has probably been seen with most of its neighbours. */
enum { COMMON_OCCURRENCES = 30, END_OF_TEXT = 0 };

static bool is_seen(const struct junctions *junctions, uint32_t first, uint32_t second) {
    return kinds_contain(&junctions->pairs, hash_pair(first, second));
}

/* Tokens count as neighbours even if there are newlines and comments between them. Those are not
 * counted as families themselves, since anything may stand beside them. */
static void add_pairs_in(struct junctions *junctions, const struct tokens *tokens) {
    uint32_t previous = END_OF_TEXT;
    for (size_t i = 0; i <= tokens->count; i++) {
        const struct token *token = &tokens->items[i];
        if (i > 0)
            kinds_add(&junctions->pairs, hash_pair(tokens->items[i - 1].family, token->family));
        if (is_layout(token))
            continue;
        kinds_add(&junctions->pairs, hash_pair(previous, token->family));
        if (kinds_add(&junctions->occurrences, token->family))
            APPEND(junctions->families, token->family);
        previous = token->family;
    }
}

struct junctions junctions_in(struct sources sources) {
    struct junctions junctions = {0};
    for (size_t i = 0; i < sources.count; i++)
        add_pairs_in(&junctions, &sources.items[i].tokens);
    return junctions;
}

void junctions_free(struct junctions *junctions) {
    kinds_free(&junctions->pairs);
    kinds_free(&junctions->occurrences);
    kinds_free(&junctions->judged);
    kinds_free(&junctions->possible);
    free(junctions->families.items);
}

static bool share_a_follower(const struct junctions *junctions, uint32_t a, uint32_t b) {
    for (size_t i = 0; i < junctions->families.count; i++) {
        uint32_t follower = junctions->families.items[i];
        if (is_seen(junctions, a, follower) && is_seen(junctions, b, follower))
            return true;
    }
    return false;
}

/* If a number follows both `=` and `(`, and `-` follows `=`, then `-` may well follow `(` too. */
static bool follows_by_analogy(const struct junctions *junctions, uint32_t first, uint32_t second) {
    for (size_t i = 0; i < junctions->families.count; i++) {
        uint32_t other = junctions->families.items[i];
        if (is_seen(junctions, other, second) && share_a_follower(junctions, other, first))
            return true;
    }
    return false;
}

enum likelihood likelihood_of(struct junctions *junctions, uint32_t first, uint32_t second) {
    if (is_seen(junctions, first, second))
        return SEEN;
    if (kinds_number(&junctions->occurrences, first) < COMMON_OCCURRENCES ||
        kinds_number(&junctions->occurrences, second) < COMMON_OCCURRENCES)
        return POSSIBLE;
    uint64_t pair = hash_pair(first, second);
    if (kinds_add(&junctions->judged, pair) && follows_by_analogy(junctions, first, second))
        kinds_add(&junctions->possible, pair);
    return kinds_contain(&junctions->possible, pair) ? POSSIBLE : UNLIKELY;
}
