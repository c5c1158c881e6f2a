/* Compares keywords by a hash of how often each sample has them. */
#include "program/explore/tied_keywords.h"

#include "base/memory.h"

#include <stdlib.h>

/* With fewer samples than this, equal counts may be a coincidence. */
enum { LEAST_SAMPLES = 30 };

struct keyword_counts {
    struct kinds samples; /* by family: how many samples have it */
    struct kinds hashes;  /* by family: the hash of its count in each sample */
    uint32_t *items;      /* the families that enough samples have */
    size_t count;
};

/* The sum may wrap around. It is 0, which a set cannot hold, only if two hashes collide. */
static void add_to_number(struct kinds *kinds, uint64_t kind, size_t amount) {
    kinds_set_number(kinds, kind, kinds_number(kinds, kind) + amount);
}

static void count_keywords(struct keyword_counts *counts, const struct tokens *tokens,
                           uint64_t sample_hash) {
    struct kinds seen = {0};
    for (size_t i = 0; i < tokens->count; i++) {
        const struct token *token = &tokens->items[i];
        if (!is_keyword(token) || token->partner != NOWHERE)
            continue;
        add_to_number(&counts->hashes, token->family, sample_hash);
        if (!kinds_add(&seen, token->family))
            continue;
        kinds_add(&counts->samples, token->family);
        if (kinds_number(&counts->samples, token->family) == LEAST_SAMPLES)
            APPEND(*counts, token->family);
    }
    kinds_free(&seen);
}

struct kinds weigh_tied_keywords(struct sources sources) {
    struct keyword_counts counts = {0};
    for (size_t i = 0; i < sources.count; i++)
        count_keywords(&counts, &sources.items[i].tokens, hash_pair(i + 1, i + 1));

    struct kinds weights = {0};
    struct kinds first_families = {0}; /* by the hash of their counts */
    for (size_t i = 0; i < counts.count; i++) {
        uint32_t family = counts.items[i];
        uint64_t hash = kinds_number(&counts.hashes, family);
        size_t first_family = kinds_number(&first_families, hash);
        if (first_family == 0) {
            kinds_set_number(&first_families, hash, family);
            continue;
        }
        size_t weight = hash_pair(family, family);
        add_to_number(&weights, family, weight);
        add_to_number(&weights, first_family, -weight);
    }
    kinds_free(&first_families);
    kinds_free(&counts.samples);
    kinds_free(&counts.hashes);
    free(counts.items);
    return weights;
}

struct kinds words_with_weights(const struct kinds *weights, struct sources sources) {
    struct kinds words = {0};
    for (size_t i = 0; i < sources.count; i++) {
        const struct tokens *tokens = &sources.items[i].tokens;
        for (size_t position = 0; position < tokens->count; position++)
            if (kinds_contain(weights, tokens->items[position].family))
                kinds_add(&words, word_hash(text_of_token(tokens, position)));
    }
    return words;
}

size_t imbalance_of(const struct kinds *weights, const struct tokens *tokens, size_t first,
                    size_t end) {
    size_t sum = 0;
    for (size_t i = first; i < end && weights->used_slots > 0; i++)
        if (is_keyword(&tokens->items[i]))
            sum += kinds_number(weights, tokens->items[i].family);
    return sum;
}
