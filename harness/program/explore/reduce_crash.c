#include "program/explore/reduce_crash.h"

#include "base/memory.h"
#include "program/explore/constructs.h"

#include <stdlib.h>

enum { LONGEST_PERIOD = 32, FEWEST_REPEATS = 8, FIRST_TOKENS = 60 };

struct stretch {
    size_t first, end, period;
};

/* The longest run of tokens, from `first` on, whose classes repeat. */
static struct stretch longest_stretch(const struct tokens *tokens, size_t first) {
    struct stretch best = {0};
    for (size_t period = 1; period <= LONGEST_PERIOD; period++)
        for (size_t start = first, i = first; i + period <= tokens->count; i++) {
            if (i + period < tokens->count &&
                tokens->items[i].class == tokens->items[i + period].class)
                continue;
            size_t length = (i + period - start) / period * period;
            if (length >= FEWEST_REPEATS * period && length > best.end - best.first + period)
                best = (struct stretch){start, start + length, period};
            start = i + 1;
        }
    return best;
}

/* Words are all of one class here, so `if a then` has a period of 1, and needs a multiple of it. */
static void add_repeats(const struct tokens *tokens, struct splits *splits) {
    struct stretch opens = longest_stretch(tokens, 0), closes = longest_stretch(tokens, opens.end);
    struct tokens before = *tokens;
    before.count = opens.first;
    if (!closes.period && longest_stretch(&before, 0).period) {
        closes = opens;
        opens = longest_stretch(&before, 0);
    }
    for (size_t period = opens.period; period && period <= LONGEST_PERIOD / 4 + opens.period;
         period += opens.period) {
        size_t end = opens.first + (opens.end - opens.first) / period * period;
        struct split split =
            split_at(tokens, (size_t[]){opens.first, opens.first + period, end, end});
        split.shape.parts[MIDDLE].length = 0;
        if (closes.period) {
            split.shape.parts[MIDDLE] = text_between(tokens, end, closes.first);
            split.shape.parts[CLOSE] =
                text_between(tokens, closes.first, closes.first + closes.period);
            split.shape.parts[SUFFIX] = text_between(tokens, closes.end, tokens->count);
        }
        APPEND(*splits, split);
    }
}

/* A fuzzer's file seldom repeats exactly, but its start shows what it is made of. */
static void add_first_pieces(const struct tokens *tokens, struct splits *splits) {
    struct kinds seen = {0};
    size_t first = splits->count;
    add_pieces(tokens, tokens->count < FIRST_TOKENS ? tokens->count : FIRST_TOKENS, &seen, splits);
    for (size_t i = first; i < splits->count; i++)
        splits->items[i].shape.parts[SUFFIX].length = 0;
    kinds_free(&seen);
}

static bool is_within(const struct sites *part, const struct sites *whole) {
    for (size_t i = 0; i < part->count; i++)
        if (!sites_contain(whole, part->items[i]))
            return false;
    return part->count || !whole->count;
}

/* Or else the cause is in the part that does not repeat. */
static bool needs_repeating(struct oracle *oracle, const struct literal_nest *shape) {
    return oracle->runs < oracle->most_runs && measure(oracle, shape, 1, 0).ending != OVERFLOWED;
}

bool reduce_crash(struct oracle *oracle, struct bytes text, struct sites cycle, size_t usual_peak,
                  struct recursions *found) {
    enum { REPEATED_TOKENS, REPEATED_BYTES, FIRST_PIECES, ATTEMPTS };
    size_t had = found->count;
    for (int attempt = 0; attempt < ATTEMPTS && found->count == had; attempt++) {
        struct tokens tokens =
            attempt == REPEATED_BYTES ? bytes_of(text) : tokens_of(text, (struct names){0});
        struct splits splits = {0};
        struct recursions deep = {0};
        (attempt == FIRST_PIECES ? add_first_pieces : add_repeats)(&tokens, &splits);
        find_recursions(oracle, splits, DEEP_N, usual_peak, &deep);
        if (attempt != FIRST_PIECES && !deep.count)
            find_recursions(oracle, splits, oracle->deepest_n, usual_peak, &deep);
        for (struct recursion *each = deep.items; each < deep.items + deep.count; each++)
            if (is_within(&each->cycle, &cycle) && needs_repeating(oracle, &each->split.shape)) {
                each->split.is_valid = oracle->runs < oracle->most_runs &&
                                       accepts(oracle, &each->split.shape, SHALLOW_N);
                APPEND(*found, *each);
            }
        free(splits.items);
        free(deep.items);
        free(tokens.items);
    }
    return found->count > had;
}
