#include "program/tracer/hidden_stacks.h"

#include "base/arch.h"
#include "program/tracer/address_series.h"
#include "program/tracer/unwind.h"

#include <stdlib.h>
#include <sys/param.h>

/* Stored backtraces may repeat a return address too, but only a few times. */
enum {
    ENOUGH_FRAMES = 32,
    /* Fewer frames are enough if they are large, and fill ENOUGH_BYTES between them. */
    ENOUGH_LARGE_FRAMES = 4,
    ENOUGH_BYTES = 16 * 1024,
};

/* A series that has grown past ENOUGH_FRAMES has been checked already, and checking is slow. */
static bool is_due_for_checking(const struct series *series) {
    if (series->spacing < SMALLEST_FRAME_SPACING || series->count > ENOUGH_FRAMES)
        return false;
    if (series->count == ENOUGH_FRAMES)
        return true;
    return series->count >= ENOUGH_LARGE_FRAMES && series->count * series->spacing >= ENOUGH_BYTES;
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
static bool has_a_caller(const struct series_search *search, const struct series *series) {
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

/* A series_visitor that ends the search at the first recursion. */
static bool is_recursion(struct series_search *search, const struct series *series, void *context) {
    (void)context;
    if (!is_due_for_checking(series))
        return false;
    if (!is_return_address(search->thread, series)) {
        search->rejected_word = series->word;
        return false;
    }
    return has_a_caller(search, series);
}

/* Searches the part of one mapping that lies in the range. */
static bool search_mapping(pid_t thread, struct mappings mappings, struct mapping mapping,
                           struct address_range range, struct recursion_remains *found) {
    struct series_search search = {.thread = thread, .mappings = mappings};
    struct address_range overlap = {.start = MAX(mapping.range.start, range.start),
                                    .end = MIN(mapping.range.end, range.end)};
    const struct series *series = visit_series(&search, overlap, is_recursion, NULL);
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
