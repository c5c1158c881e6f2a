/* Chooses the constructs that are tried, and keeps their drafts. */
#include "program/explore/changing/drafts.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

enum { MOST_USES_OF_A_KEYWORD = 3 };

static bool has_spent_keyword(const struct drafts *drafts, struct construct construct) {
    for (size_t i = 0; i < COUNT_OF(construct.names); i++) {
        uint64_t key = hash_pair(construct.names[i], construct.is_guess);
        if (kinds_number(&drafts->keyword_uses, key) >= MOST_USES_OF_A_KEYWORD &&
            kinds_number(&drafts->last_samples, key) != drafts->sample_number)
            return true;
    }
    return false;
}

/* Guesses are counted apart, so that they cannot keep a clear construct from being tried. */
static void count_keyword_uses(struct drafts *drafts, struct construct construct) {
    for (size_t i = 0; i < COUNT_OF(construct.names); i++) {
        if (!kinds_contain(&drafts->tied_keywords, construct.names[i]))
            continue;
        uint64_t key = hash_pair(construct.names[i], construct.is_guess);
        kinds_add(&drafts->keyword_uses, key);
        kinds_set_number(&drafts->last_samples, key, drafts->sample_number);
    }
}

bool begin_construct(struct drafts *drafts, struct construct construct) {
    if (has_spent_keyword(drafts, construct))
        return false;

    /* A guess must not take the place of a clear construct that has the same outline. */
    uint64_t outline = hash_pair(construct.outline, construct.is_guess);
    size_t *allowed = &drafts->allowance.clear;
    if (construct.is_guess)
        allowed = &drafts->allowance.guesses;
    else if (kinds_contain(&drafts->seen, outline))
        allowed = &drafts->allowance.lookalikes;

    bool is_clear = allowed == &drafts->allowance.clear;
    if (is_clear && *allowed == 0) {
        kinds_add(&drafts->seen, outline);
        drafts->untried++;
        return false;
    }

    uint64_t whole = hash_pair(construct.outline, hash_pair(construct.detail, construct.outline));
    if (*allowed == 0 || !kinds_add(&drafts->seen, whole))
        return false;
    kinds_add(&drafts->seen, outline);
    *allowed -= 1;
    count_keyword_uses(drafts, construct);
    APPEND(*drafts, (struct alternatives){0});
    return true;
}

void add_draft(struct drafts *drafts, struct draft draft) {
    struct alternatives *alternatives = &drafts->items[drafts->count - 1];
    assert(alternatives->count < MOST_ALTERNATIVES);
    alternatives->items[alternatives->count] = draft;
    alternatives->count++;
}

void drafts_free(struct drafts *drafts) {
    free(drafts->items);
    kinds_free(&drafts->seen);
    kinds_free(&drafts->keyword_uses);
    kinds_free(&drafts->last_samples);
}

const char *spell_range(const struct sample *sample, size_t start, size_t end) {
    return shape_spell_bytes((struct bytes){sample->text.data + start, end - start});
}

const char *spell_copies(const char *spelling, size_t count) {
    struct names copies = {0};
    for (size_t i = 0; i < count; i++)
        APPEND(copies, spelling);
    const char *joined = names_joined(copies, "");
    names_free(&copies);
    return joined;
}

struct draft draft_of(const struct sample *sample, struct shape_spelling spelling) {
    struct input input = {.shape = shape_parse(spelling), .sample = sample};
    unsigned long n = shape_lower_n_to_fit(input.shape, DEEP_N, LARGEST_TRIED_BYTES);
    return (struct draft){.candidate = {.input = input, .n = n, .is_valid = true},
                          .known_peak = sample->trial.peak};
}
