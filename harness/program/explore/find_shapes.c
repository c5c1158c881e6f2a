/* Takes the samples through the steps of the search for shapes. */
#include "program/explore/find_shapes.h"

#include "base/memory.h"
#include "program/explore/constructs.h"
#include "program/explore/distinct.h"
#include "program/explore/reduce_crash.h"
#include "program/explore/shorten.h"

#include <stdlib.h>

/* A split is simple if its open has at most this many classes of punctuation and keywords. */
enum { MOST_SIMPLE_CLASSES = 2 };

/* The usual peak is the least of the samples' peaks, because one sample that goes deep would hide a
 * limited recursion in another. It is 0 if every sample overflows. */
static size_t usual_peak_of(struct samples samples) {
    size_t least = 0;
    for (size_t i = 0; i < samples.count; i++) {
        const struct trial *trial = &samples.items[i].trial;
        if (trial->ending == ACCEPTED && (least == 0 || trial->peak < least))
            least = trial->peak;
    }
    return least;
}

static bool has_seen_stack_grow(struct recursions found) {
    for (size_t i = 0; i < found.count; i++)
        if (found.items[i].depth == UNLIMITED || found.items[i].cycle.count > 0)
            return true;
    return false;
}

/* Returns the valid, simple splits, with the simplest first and only one for each set of classes.
 * The caller frees `items`. */
static struct splits simplest_splits(struct splits all) {
    struct splits simplest = {0};
    struct kinds seen = {0};
    for (int classes = 1; classes <= MOST_SIMPLE_CLASSES; classes++) {
        for (size_t i = 0; i < all.count; i++) {
            const struct split *split = &all.items[i];
            if (!split->is_valid || __builtin_popcountll(split->syntax_bits) != classes)
                continue;
            if (kinds_add(&seen, split->syntax_bits))
                APPEND(simplest, *split);
        }
    }
    kinds_free(&seen);
    return simplest;
}

struct recursions find_shapes(struct oracle *oracle, struct samples samples) {
    size_t usual_peak = usual_peak_of(samples);
    struct recursions found = {0};
    struct constructs known = {0};
    struct splits all_splits = {0};
    for (size_t i = 0; i < samples.count; i++) {
        struct sample *sample = &samples.items[i];
        if (sample->trial.ending == OVERFLOWED) {
            sample->has_shape =
                reduce_crash(oracle, sample->text, sample->trial.cycle, usual_peak, &found);
            continue;
        }
        struct splits splits = {0};
        find_constructs(oracle, sample->text, &known, &splits);
        find_recursions(oracle, splits, DEEP_N, usual_peak, &found);
        APPEND_ALL(all_splits, splits);
        free(splits.items);
    }

    /* A runtime that keeps its frames on the heap shows nothing until it overflows, and some hold
     * far more than DEEP_N frames. Such runs are slow, so only the simplest splits get one. */
    if (!has_seen_stack_grow(found)) {
        struct splits simplest = simplest_splits(all_splits);
        find_recursions(oracle, simplest, oracle->deepest_n, usual_peak, &found);
        free(simplest.items);
    }

    keep_distinct(&found);
    shorten_shapes(oracle, found, usual_peak);
    /* Shortening may have changed which shapes are the shortest. */
    keep_distinct(&found);
    constructs_free(&known);
    free(all_splits.items);
    return found;
}
