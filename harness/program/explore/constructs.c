/* Lists a sample's pieces and nests, and runs each at a small n to see which stay valid. */
#include "program/explore/constructs.h"

#include "base/memory.h"
#include "program/explore/keyword_pairs.h"
#include "program/explore/keywords.h"
#include "program/explore/nests.h"
#include "program/explore/shrink_sample.h"

#include <stdlib.h>

enum {
    /* A sample this short can afford to be split at every byte. */
    SHORT_SAMPLE_BYTES = 48,
    /* Tokens that are longer than this on average may have a structure inside them. */
    LONG_TOKEN_BYTES = 4,
};

struct validation {
    struct oracle *oracle;
    struct splits splits;
};

static void validate_one(void *context, size_t position) {
    struct validation *validation = context;
    struct split *split = &validation->splits.items[position];
    split->is_valid = accepts(validation->oracle, &split->shape, SHALLOW_N);
}

/* Sets `is_valid` in as many splits as the budget allows, and returns how many that is. */
static size_t validate(struct oracle *oracle, struct splits splits, struct constructs *known) {
    /* The runs would teach nothing here, so no kind is recorded as valid either. */
    if (oracle->accepts_anything) {
        for (size_t i = 0; i < splits.count; i++)
            splits.items[i].is_valid = true;
        return splits.count;
    }
    struct validation validation = {.oracle = oracle, .splits = splits};
    struct oracle_tasks tasks = {.perform = validate_one,
                                 .context = &validation,
                                 .count = splits.count,
                                 .most_runs_each = 1};
    size_t tried = perform_within_budget(oracle, tasks);
    oracle->untried += splits.count - tried;
    for (size_t i = 0; i < tried; i++)
        if (splits.items[i].is_valid)
            kinds_add(&known->valid, splits.items[i].kind);
    return tried;
}

static void keep_promising(struct oracle *oracle, struct splits candidates,
                           struct constructs *known, struct splits *found) {
    size_t tried = validate(oracle, candidates, known);
    for (size_t i = 0; i < tried; i++) {
        struct split split = candidates.items[i];
        if (split.is_valid) {
            if (kinds_add(&known->valid_rotations, split.rotation_kind))
                APPEND(*found, split);
        } else if (split.is_short) {
            APPEND(*found, split);
        }
    }
}

/* `sample` is the text as it was given, and `tokens` are those of its shrunken form. */
static void find_pieces(struct oracle *oracle, struct bytes sample, const struct tokens *tokens,
                        struct constructs *known, struct splits *found) {
    struct splits pieces = {0};
    add_pieces(tokens, tokens->count, &known->seen, &pieces);
    add_inner_bytes(tokens, &known->seen, &pieces);
    /* A mangled C++ name, for example, nests inside one word. */
    bool has_long_tokens = sample.length > LONG_TOKEN_BYTES * tokens->count;
    if (sample.length <= SHORT_SAMPLE_BYTES && has_long_tokens) {
        struct tokens bytes = bytes_of(sample);
        add_pieces(&bytes, bytes.count, &known->seen, &pieces);
        free(bytes.items);
    }
    keep_promising(oracle, pieces, known, found);
    free(pieces.items);
}

static void find_nests(struct oracle *oracle, struct bytes sample, const struct tokens *tokens,
                       struct constructs *known, struct splits *found) {
    struct splits nests = {0};
    for (size_t first = 0; first < tokens->count; first++)
        if (opens_brackets(tokens, first))
            add_nests(tokens, first, element_after(tokens, first), &known->seen, &nests);
    /* Any byte of a binary sample could be a delimiter, so pairing a long one costs too much. */
    if (sample.length <= SHORT_SAMPLE_BYTES || !is_binary(sample))
        add_keyword_nests(oracle, tokens, &known->valid, &known->seen, &nests);
    keep_promising(oracle, nests, known, found);
    free(nests.items);
}

void find_constructs(struct oracle *oracle, struct bytes text, struct constructs *known,
                     struct splits *found) {
    struct names keywords = find_keywords(oracle, text);
    struct tokens tokens = shrink_sample(oracle, text, keywords);
    names_free(&keywords);
    find_pieces(oracle, text, &tokens, known, found);
    find_nests(oracle, text, &tokens, known, found);
    free(tokens.items);
}

void constructs_free(struct constructs *known) {
    kinds_free(&known->seen);
    kinds_free(&known->valid);
    kinds_free(&known->valid_rotations);
}
