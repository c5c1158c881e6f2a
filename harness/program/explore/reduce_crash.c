/* Looks for what repeats in a file that overflows, and checks that it overflows in the same way. */
#include "program/explore/reduce_crash.h"

#include "base/memory.h"
#include "program/explore/splits.h"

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
    LONGEST_LEADING_PIECE = 8,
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

/* Makes the shape whose open is the first `open_length` tokens of `opens`. The rest of `opens` and
 * of `closes` is left out, since n takes its place. */
static struct candidate candidate_of_repetitions(const struct source *source,
                                                 struct repetition opens, size_t open_length,
                                                 struct repetition closes) {
    const struct tokens *tokens = &source->tokens;
    size_t repeats = (opens.end - opens.first) / open_length;
    size_t end = opens.first + repeats * open_length;
    struct cuts cuts = {
        .open = opens.first, .open_end = opens.first + open_length, .close = end, .close_end = end};
    struct split split = nest_at(source, cuts);
    struct literal_nest nest = parts_of_split(&split);
    if (closes.period > 0) {
        nest.parts[MIDDLE] = text_between(tokens, end, closes.first);
        nest.parts[CLOSE] = text_between(tokens, closes.first, closes.first + closes.period);
        nest.parts[SUFFIX] = text_between(tokens, closes.end, tokens->count);
    } else {
        nest.parts[MIDDLE].length = 0;
    }
    return candidate_from(source, nest, split.syntax_bits);
}

static void add_repetitions(const struct source *source, struct candidates *candidates) {
    const struct tokens *tokens = &source->tokens;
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
        APPEND(*candidates, candidate_of_repetitions(source, opens, length, closes));
}

struct reduction {
    struct gathered *gathered;
    const struct sample *sample;
};

/* If the shape overflows even at n = 1, the cause is in a part that does not repeat. */
static bool needs_repeating(struct oracle *oracle, struct input input) {
    return has_runs_left(oracle) &&
           measure(oracle, input, (struct trial_request){.n = 1}).ending != OVERFLOWED;
}

/* Keeps the results that explain the sample's overflow. Returns whether there were any. */
static bool keep_explanations(const struct reduction *reduction, struct recursions results) {
    struct oracle *oracle = reduction->gathered->oracle;
    struct recursions explanations = {0};
    for (size_t i = 0; i < results.count; i++) {
        struct recursion result = results.items[i];
        struct input input = result.candidate.input;
        if (result.depth == SHALLOW ||
            !sites_are_within(&result.cycle, &reduction->sample->trial.cycle) ||
            !needs_repeating(oracle, input))
            continue;
        result.candidate.is_valid = has_runs_left(oracle) && accepts(oracle, input, SHALLOW_N);
        APPEND(explanations, result);
    }
    gather(reduction->gathered, explanations);
    free(explanations.items);
    return explanations.count > 0;
}

static bool try_at(const struct reduction *reduction, struct candidates candidates,
                   unsigned long n) {
    for (size_t i = 0; i < candidates.count; i++)
        candidates.items[i].n = n;
    enum patience patience = n > DEEP_N ? LONG_WAIT : SHORT_WAIT;
    struct recursions results =
        try_candidates(reduction->gathered->oracle, candidates, (struct recursions){0}, patience);
    bool is_reduced = keep_explanations(reduction, results);
    free(results.items);
    return is_reduced;
}

static bool reduce_to_repetitions(const struct reduction *reduction, const struct source *source) {
    struct candidates candidates = {0};
    add_repetitions(source, &candidates);
    bool is_reduced = try_at(reduction, candidates, DEEP_N) ||
                      try_at(reduction, candidates, reduction->gathered->oracle->deepest_n);
    free(candidates.items);
    return is_reduced;
}

/* A fuzzer's file seldom repeats exactly, but its start shows what it is made of. */
static bool reduce_to_leading_pieces(const struct reduction *reduction,
                                     const struct source *source) {
    const struct tokens *tokens = &source->tokens;
    struct kinds seen = {0};
    struct candidates candidates = {0};
    for (size_t first = 0; first < LEADING_TOKENS && first < tokens->count; first++) {
        uint64_t kind = first > 0 ? tokens->items[first - 1].class : 0;
        for (size_t i = first; i < first + LONGEST_LEADING_PIECE && i < tokens->count; i++) {
            kind = hash_pair(kind, tokens->items[i].class);
            if (!kinds_add(&seen, kind))
                continue;
            struct split split = piece_at(source, first, i + 1);
            struct literal_nest nest = parts_of_split(&split);
            /* The suffix is the rest of the file, which would overflow by itself. */
            nest.parts[SUFFIX].length = 0;
            APPEND(candidates, candidate_from(source, nest, split.syntax_bits));
        }
    }
    bool is_reduced = try_at(reduction, candidates, DEEP_N);
    kinds_free(&seen);
    free(candidates.items);
    return is_reduced;
}

bool reduce_crash(struct gathered *gathered, struct sample *sample) {
    struct reduction reduction = {.gathered = gathered, .sample = sample};
    struct source source = source_of(gathered->oracle, sample);
    bool is_reduced = reduce_to_repetitions(&reduction, &source);
    if (!is_reduced) {
        struct source bytes = source_of_bytes(&source, 0, source.tokens.text.length);
        is_reduced = reduce_to_repetitions(&reduction, &bytes);
        free(bytes.tokens.items);
    }
    if (!is_reduced)
        is_reduced = reduce_to_leading_pieces(&reduction, &source);
    free(source.tokens.items);
    return is_reduced;
}
