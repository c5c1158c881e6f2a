#include "program/tracer/address_series.h"

#include "base/arch.h"
#include "base/note.h"

#include <stdlib.h>
#include <sys/param.h>

static int compare_address_with_mapping(const void *key, const void *item) {
    uintptr_t address = *(const uintptr_t *)key;
    const struct mapping *mapping = item;
    if (address < mapping->range.start)
        return -1;
    return address < mapping->range.end ? 0 : 1;
}

bool points_to_code(struct mappings mappings, uintptr_t word) {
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

bool follows_a_call(pid_t thread, uintptr_t address) {
    unsigned char code[LONGEST_CALL_BYTES];
    return read_all_memory(thread, address - sizeof code, code, sizeof code) &&
           arch_ends_with_call(code);
}

/* Takes the next word of memory. Returns the series that it has joined or started, or NULL. */
static const struct series *take_word(struct series_search *search, uintptr_t word,
                                      uintptr_t address) {
    if (word == search->rejected_word || !points_to_code(search->mappings, word))
        return NULL;
    struct series *series = &search->series[word % SERIES_SLOTS];
    extend_series(series, word, address);
    return series;
}

const struct series *visit_series(struct series_search *search, struct address_range range,
                                  series_visitor *visit, void *context) {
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
            if (series && visit(search, series, context))
                return series;
        }
        unread.start += sizeof words;
    }
}
