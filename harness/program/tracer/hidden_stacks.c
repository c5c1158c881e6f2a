#include "program/tracer/hidden_stacks.h"

#include "base/arch.h"
#include "base/hash.h"
#include "base/memory.h"
#include "program/tracer/unwind.h"

#include <stdlib.h>
#include <sys/param.h>

/* A backtrace that a program has stored repeats a return address too. But its copies lie closer
 * together than frames do, or there are only a few. These limits leave it out. */
enum {
    SMALLEST_FRAME_BYTES = 16,
    ENOUGH_FRAMES = 32,
    /* Fewer frames are enough if they are large, and fill ENOUGH_BYTES between them. */
    ENOUGH_LARGE_FRAMES = 4,
    ENOUGH_BYTES = 16 * 1024,
    /* A known stack holds little but frames, so these few are enough there. */
    ENOUGH_FRAMES_ON_A_STACK = 8,
};

enum {
    /* The calls that the last frame of a recursion made are looked for this far below its end. */
    LAST_CALLS_BYTES = 512,
    /* Randomisation moves code by whole pages, so an address modulo this is the same in every run.
     */
    SMALLEST_PAGE_BYTES = 4096,
};

/* The latest copies of one word that stand at equal spacing. */
struct series {
    uintptr_t word;
    uintptr_t last_address;
    size_t spacing;
    size_t count;
};

/* This is prime, so that aligned addresses spread over the whole table. */
enum { SERIES_SLOTS = 1021 };

/* The state of the search of one mapping. */
struct search {
    pid_t thread;
    struct mappings mappings; /* all of the process's; they are borrowed */
    bool is_on_known_stack;
    /* A frame holds several addresses of code, so many series are followed at once. This is a hash
     * table by word, in which a new word simply replaces the one in its slot. */
    struct series series[SERIES_SLOTS];
    /* The latest word that proved to be no return address. Proving that again would be slow. */
    uintptr_t rejected_word;
};

static int compare_address_with_mapping(const void *key, const void *item) {
    uintptr_t address = *(const uintptr_t *)key;
    const struct mapping *mapping = item;
    if (address < mapping->range.start)
        return -1;
    return address < mapping->range.end ? 0 : 1;
}

/* There must be at least one mapping. */
static bool points_to_code(struct mappings mappings, uintptr_t word) {
    /* Most words are zero or small, and this spares them the search. */
    if (word < mappings.items[0].range.start)
        return false;
    const struct mapping *mapping = bsearch(&word, mappings.items, mappings.count,
                                            sizeof *mappings.items, compare_address_with_mapping);
    return mapping && mapping->is_code;
}

/* Adds the copy of the word at this address, or starts the series afresh if it does not fit. */
static void extend_series(struct series *series, uintptr_t word, uintptr_t address) {
    size_t spacing = address - series->last_address;
    if (series->word != word)
        series->count = 1;
    else if (series->spacing != spacing)
        series->count = 2; /* this copy and the one before it */
    else
        series->count++;
    series->word = word;
    series->last_address = address;
    series->spacing = spacing;
}

/* A series that has grown past ENOUGH_FRAMES has been checked already, and checking is slow. */
static bool is_due_for_checking(const struct series *series) {
    if (series->spacing < SMALLEST_FRAME_BYTES || series->count > ENOUGH_FRAMES)
        return false;
    if (series->count == ENOUGH_FRAMES)
        return true;
    return series->count >= ENOUGH_LARGE_FRAMES && series->count * series->spacing >= ENOUGH_BYTES;
}

static bool follows_a_call(pid_t thread, uintptr_t address) {
    unsigned char code[LONGEST_CALL_BYTES];
    return read_all_memory(thread, address - sizeof code, code, sizeof code) &&
           arch_ends_with_call(code);
}

/* Whether the series' word could be the return address of frames at that spacing. */
static bool is_return_address(pid_t thread, const struct series *series) {
    if (!follows_a_call(thread, series->word))
        return false;
    size_t frame_bytes = frame_bytes_at(thread, series->word);
    if (frame_bytes == UNKNOWN_FRAME_BYTES)
        return true;
    /* A function pointer may follow a call too, if that call ends the function before and never
     * returns. But a function that is just starting has only its return address on the stack. */
    bool is_start_of_function = frame_bytes <= sizeof(uintptr_t);
    /* So may a label in an interpreter's table. But the interpreter's frame would not fit between
     * two entries. */
    bool frame_fits = frame_bytes <= series->spacing;
    return !is_start_of_function && frame_fits;
}

/* An array of structs may have the same stale return address in the padding of each. In a real
 * stack, the frame that an address returns into ends with another return address. */
static bool has_a_caller(const struct search *search, const struct series *series) {
    if (!FRAME_STARTS_WITH_RETURN_ADDRESS)
        return true;
    size_t frame_bytes = frame_bytes_at(search->thread, series->word);
    if (frame_bytes == UNKNOWN_FRAME_BYTES)
        return true;
    uintptr_t previous_copy = series->last_address - series->spacing;
    uintptr_t word = 0;
    read_memory(search->thread, previous_copy + frame_bytes, &word, sizeof word);
    return points_to_code(search->mappings, word);
}

static bool is_recursion_on_a_stack(pid_t thread, const struct series *series) {
    return series->count == ENOUGH_FRAMES_ON_A_STACK && series->spacing >= SMALLEST_FRAME_BYTES &&
           follows_a_call(thread, series->word);
}

static uintptr_t first_address_of(const struct series *series) {
    return series->last_address - (series->count - 1) * series->spacing;
}

/* Takes the next word of memory. Returns its series if that proves to be a recursion, or NULL. */
static const struct series *take_word(struct search *search, uintptr_t word, uintptr_t address) {
    if (word == search->rejected_word || !points_to_code(search->mappings, word))
        return NULL;
    struct series *series = &search->series[word % SERIES_SLOTS];
    extend_series(series, word, address);
    if (search->is_on_known_stack)
        return is_recursion_on_a_stack(search->thread, series) ? series : NULL;
    if (!is_due_for_checking(series))
        return NULL;
    if (!is_return_address(search->thread, series)) {
        search->rejected_word = word;
        return NULL;
    }
    return has_a_caller(search, series) ? series : NULL;
}

/* Returns the first series in the range that is a recursion, or NULL. It points into `search`. */
static const struct series *search_range(struct search *search, struct address_range range) {
    /* It is static to keep it off the stack. The tracer has only one thread. */
    static uintptr_t words[32768];
    /* The range may start where a block of any length ends, but a stack's words are aligned. */
    struct address_range unread = {roundup(range.start, sizeof *words), range.end};
    while (true) {
        unread.start = skip_untouched_pages(search->thread, unread);
        if (unread.start >= unread.end)
            return NULL;
        size_t count = read_words(search->thread, unread, words, COUNT_OF(words));
        for (size_t i = 0; i < count; i++) {
            uintptr_t address = unread.start + i * sizeof *words;
            const struct series *series = take_word(search, CODE_ADDRESS_IN(words[i]), address);
            if (series)
                return series;
        }
        unread.start += sizeof words;
    }
}

/* Searches the part of one mapping that lies in the range. */
static bool search_mapping(pid_t thread, struct mappings mappings, struct mapping mapping,
                           struct address_range range, struct recursion_remains *found) {
    struct search search = {.thread = thread, .mappings = mappings};
    struct address_range overlap = {.start = MAX(mapping.range.start, range.start),
                                    .end = MIN(mapping.range.end, range.end)};
    const struct series *series = search_range(&search, overlap);
    if (!series)
        return false;
    *found = (struct recursion_remains){.return_address = series->word,
                                        .deepest = first_address_of(series),
                                        .spacing = series->spacing,
                                        .mapping_end = mapping.range.end};
    return true;
}

bool find_recursion(pid_t thread, struct address_range range, struct recursion_remains *found) {
    struct mappings mappings = mappings_of(thread);
    bool is_found = false;
    for (size_t i = 0; i < mappings.count && !is_found; i++) {
        struct mapping mapping = mappings.items[i];
        if (mapping.is_writable && !mapping.is_main_stack && ranges_overlap(mapping.range, range))
            is_found = search_mapping(thread, mappings, mapping, range, found);
    }
    free(mappings.items);
    return is_found;
}

bool recursion_reaches_up_to(pid_t thread, struct recursion_remains recursion, uintptr_t address) {
    size_t frames_up = 0;
    if (address > recursion.deepest)
        frames_up = (address - recursion.deepest) / recursion.spacing;
    uintptr_t word = 0;
    read_memory(thread, recursion.deepest + frames_up * recursion.spacing, &word, sizeof word);
    return CODE_ADDRESS_IN(word) == recursion.return_address;
}

/* Hashes the addresses of code in the range, with their places. */
static uint64_t hash_of_calls(const struct search *search, struct address_range range) {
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
    struct search search = {.thread = thread, .mappings = mappings, .is_on_known_stack = true};
    const struct series *series = search_range(&search, used);
    if (!series)
        return (struct recursion_bottom){0};
    uintptr_t bottom = first_address_of(series);
    size_t bytes_below = MIN(series->spacing + LAST_CALLS_BYTES, bottom - used.start);
    struct address_range last_calls = {bottom - bytes_below, bottom};
    return (struct recursion_bottom){.depth_bytes = used.end - bottom,
                                     .site = series->word % SMALLEST_PAGE_BYTES,
                                     .last_calls = hash_of_calls(&search, last_calls)};
}
