/* Looks for what repeats in a file that overflows, and checks that it overflows in the same way. */
#include "program/explore/reduce_crash.h"

#include "base/memory.h"

#include <stdlib.h>

/* The lengths here are in tokens. */
enum {
    LONGEST_PERIOD = 32,
    /* Fewer repeats than this are common in any input. */
    FEWEST_REPEATS = 8,
    /* An open may be a multiple of the period that is longer than the period by this much. */
    MOST_EXTRA_TOKENS = 8,
    /* In a file that does not repeat exactly, pieces are taken from this many tokens. */
    LEADING_TOKENS = 60,
};

/* A range of tokens whose classes repeat with a period. In `x = [1, [2, [3, ...` one
 * starts at the first bracket and has a period of 3. A period of 0 means that none was found. */
struct repetition {
    size_t first, end, period;
};

static struct repetition longest_repetition(const struct tokens *tokens, size_t first, size_t end) {
    struct repetition best = {0};
    for (size_t period = 1; period <= LONGEST_PERIOD; period++) {
        size_t start = first;
        for (size_t i = first; i + period <= end; i++) {
            bool goes_on =
                i + period < end && tokens->items[i].class == tokens->items[i + period].class;
            if (goes_on)
                continue;
            size_t repeats = (i + period - start) / period;
            size_t length = repeats * period;
            /* A multiple of the best period repeats too, so it must win by a clear margin. */
            if (repeats >= FEWEST_REPEATS && length > best.end - best.first + period)
                best = (struct repetition){.first = start, .end = start + length, .period = period};
            start = i + 1;
        }
    }
    return best;
}

/* Makes the split whose open is the first `open_length` tokens of `opens`. The rest of `opens` and
 * of `closes` is left out, since n takes its place. */
static struct split split_of_repetitions(const struct tokens *tokens, struct repetition opens,
                                         size_t open_length, struct repetition closes) {
    size_t repeats = (opens.end - opens.first) / open_length;
    size_t end = opens.first + repeats * open_length;
    struct cuts cuts = {
        .open = opens.first, .open_end = opens.first + open_length, .close = end, .close_end = end};
    struct split split = split_at(tokens, cuts);
    struct bytes *parts = split.shape.parts;
    if (closes.period > 0) {
        parts[MIDDLE] = text_between(tokens, end, closes.first);
        parts[CLOSE] = text_between(tokens, closes.first, closes.first + closes.period);
        parts[SUFFIX] = text_between(tokens, closes.end, tokens->count);
    } else {
        parts[MIDDLE].length = 0;
    }
    return split;
}

static void add_repetitions(const struct tokens *tokens, struct splits *splits) {
    struct repetition opens = longest_repetition(tokens, 0, tokens->count);
    if (opens.period == 0)
        return;
    struct repetition closes = longest_repetition(tokens, opens.end, tokens->count);
    if (closes.period == 0) {
        /* The longest repetition may itself be the closes, with the opens before it. */
        struct repetition earlier = longest_repetition(tokens, 0, opens.first);
        if (earlier.period > 0) {
            closes = opens;
            opens = earlier;
        }
    }
    /* No keywords are known here, so all words are of one class. A repeated `if a then` therefore
     * has a period of 1, and its open is a multiple of that. */
    size_t longest_open = opens.period + MOST_EXTRA_TOKENS;
    if (longest_open > opens.end - opens.first)
        longest_open = opens.end - opens.first;
    for (size_t length = opens.period; length <= longest_open; length += opens.period)
        APPEND(*splits, split_of_repetitions(tokens, opens, length, closes));
}

struct reduction {
    struct oracle *oracle;
    struct sites cycle; /* of the file */
    size_t usual_peak;
    struct recursions *found;
};

/* If the shape overflows even at n = 1, the cause is in a part that does not repeat. */
static bool needs_repeating(struct oracle *oracle, const struct literal_nest *shape) {
    return has_runs_left(oracle) && measure(oracle, shape, 1).ending != OVERFLOWED;
}

/* Keeps the candidates that explain the file's overflow. Returns whether there were any. */
static bool keep_explanations(const struct reduction *reduction, struct recursions candidates) {
    struct oracle *oracle = reduction->oracle;
    bool has_kept = false;
    for (size_t i = 0; i < candidates.count; i++) {
        struct recursion candidate = candidates.items[i];
        const struct literal_nest *shape = &candidate.split.shape;
        if (!sites_are_within(&candidate.cycle, &reduction->cycle) ||
            !needs_repeating(oracle, shape))
            continue;
        candidate.split.is_valid = has_runs_left(oracle) && accepts(oracle, shape, SHALLOW_N);
        APPEND(*reduction->found, candidate);
        has_kept = true;
    }
    return has_kept;
}

static bool reduce_to_repetitions(const struct reduction *reduction, const struct tokens *tokens) {
    struct oracle *oracle = reduction->oracle;
    struct splits splits = {0};
    add_repetitions(tokens, &splits);
    struct recursions candidates = {0};
    find_recursions(oracle, splits, DEEP_N, reduction->usual_peak, &candidates);
    if (candidates.count == 0)
        find_recursions(oracle, splits, oracle->deepest_n, reduction->usual_peak, &candidates);
    bool is_reduced = keep_explanations(reduction, candidates);
    free(candidates.items);
    free(splits.items);
    return is_reduced;
}

/* A fuzzer's file seldom repeats exactly, but its start shows what it is made of. */
static bool reduce_to_leading_pieces(const struct reduction *reduction,
                                     const struct tokens *tokens) {
    size_t end = tokens->count < LEADING_TOKENS ? tokens->count : LEADING_TOKENS;
    struct kinds seen = {0};
    struct splits splits = {0};
    add_pieces(tokens, end, &seen, &splits);
    kinds_free(&seen);
    /* The suffix is the rest of the file, which would overflow by itself. */
    for (size_t i = 0; i < splits.count; i++)
        splits.items[i].shape.parts[SUFFIX].length = 0;

    struct recursions candidates = {0};
    find_recursions(reduction->oracle, splits, DEEP_N, reduction->usual_peak, &candidates);
    bool is_reduced = keep_explanations(reduction, candidates);
    free(candidates.items);
    free(splits.items);
    return is_reduced;
}

bool reduce_crash(struct oracle *oracle, struct bytes text, struct sites cycle, size_t usual_peak,
                  struct recursions *found) {
    struct reduction reduction = {
        .oracle = oracle, .cycle = cycle, .usual_peak = usual_peak, .found = found};
    struct tokens tokens = tokens_of(text, NO_KEYWORDS);
    bool is_reduced = reduce_to_repetitions(&reduction, &tokens);
    if (!is_reduced) {
        struct tokens bytes = bytes_of(text);
        is_reduced = reduce_to_repetitions(&reduction, &bytes);
        free(bytes.items);
    }
    if (!is_reduced)
        is_reduced = reduce_to_leading_pieces(&reduction, &tokens);
    free(tokens.items);
    return is_reduced;
}
