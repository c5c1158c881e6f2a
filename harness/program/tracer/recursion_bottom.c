/* The deepest series need not be the recursion itself. A library function that is called at every
 * level leaves a short series too, below the last frame. So the longest series is taken. */
#include "program/tracer/recursion_bottom.h"

#include "base/arch.h"
#include "base/hash.h"
#include "base/memory.h"
#include "program/tracer/address_series.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    /* Fewer copies of an address may stand at equal spacing by chance. */
    FEWEST_FRAMES = 8,
    /* A series of this length is surely the recursion, so the rest of a deep stack is not read. */
    SURE_FRAMES = 1024,
    /* Each function of a cycle leaves a series of about the same length. So a shallower series wins
     * only if it is longer by the other's length divided by this. */
    CLEAR_GAIN_DIVISOR = 4,
    /* The calls that the last frame made are looked for this far below its end. */
    LAST_CALLS_BYTES = 512,
    /* Code is moved only by whole pages, so an address modulo this is the same in every run. */
    SMALLEST_PAGE_BYTES = 4096,
};

/* A series_visitor whose context is the longest series so far. */
static bool keep_longest(struct series_search *search, const struct series *series, void *context) {
    struct series *longest = context;
    if (series->count < FEWEST_FRAMES || series->spacing < SMALLEST_FRAME_SPACING)
        return false;
    bool is_same = longest->count > 0 && first_address_of(series) == first_address_of(longest);
    if (!is_same) {
        if (series->count <= longest->count + longest->count / CLEAR_GAIN_DIVISOR)
            return false;
        if (!follows_a_call(search->thread, series->word)) {
            search->rejected_word = series->word;
            return false;
        }
    }
    *longest = *series;
    return longest->count >= SURE_FRAMES;
}

/* Hashes the addresses of code in the range, with their distances from its end. */
static uint64_t hash_of_calls(const struct series_search *search, struct address_range range) {
    size_t most_words = (range.end - range.start) / sizeof(uintptr_t);
    uintptr_t *words = resize(NULL, most_words + 1, sizeof *words);
    size_t count = read_words(search->thread, range, words, most_words);
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        uintptr_t word = CODE_ADDRESS_IN(words[i]);
        if (points_to_code(search->mappings, word))
            hash = hash_with(hash_with(hash, count - i), word % SMALLEST_PAGE_BYTES);
    }
    free(words);
    return hash;
}

struct recursion_bottom find_recursion_bottom(pid_t thread, struct mappings mappings,
                                              struct address_range used) {
    struct series_search search = {.thread = thread, .mappings = mappings};
    struct series longest = {0};
    visit_series(&search, used, keep_longest, &longest);
    if (longest.count == 0)
        return (struct recursion_bottom){0};

    uintptr_t bottom = first_address_of(&longest);
    size_t bytes_below = MIN(longest.spacing + LAST_CALLS_BYTES, bottom - used.start);
    struct address_range last_calls = {bottom - bytes_below, bottom};
    return (struct recursion_bottom){.depth_bytes = used.end - bottom,
                                     .spacing = longest.spacing,
                                     .last_calls = hash_of_calls(&search, last_calls)};
}
