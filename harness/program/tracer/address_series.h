/* Follows the addresses of code that repeat at equal spacing in a process's memory. A recursion
 * leaves such a series, since each of its frames holds the same return address, and the series
 * stays in memory after the recursion has returned. */
#ifndef RECBENCH_PROGRAM_TRACER_ADDRESS_SERIES_H
#define RECBENCH_PROGRAM_TRACER_ADDRESS_SERIES_H

#include "program/tracer/memory.h"

/* A backtrace that a program has stored repeats a return address too, but more closely than this.
 */
enum { SMALLEST_FRAME_SPACING = 16 };

/* The latest copies of one word that stand at equal spacing. */
struct series {
    uintptr_t word;
    uintptr_t last_address;
    size_t spacing;
    size_t count;
};

static inline uintptr_t first_address_of(const struct series *series) {
    return series->last_address - (series->count - 1) * series->spacing;
}

/* This is prime, so that aligned addresses spread over the whole table. */
enum { SERIES_SLOTS = 1021 };

/* Set `thread` and `mappings`, and leave the rest as zeros. */
struct series_search {
    pid_t thread;
    struct mappings mappings; /* all of the process's, and at least one; they are borrowed */
    /* A frame holds several addresses of code, so many series are followed at once. This is a hash
     * table by word, in which a new word simply replaces the one in its slot. */
    struct series series[SERIES_SLOTS];
    /* The latest word that proved to be no return address. Proving that again would be slow. */
    uintptr_t rejected_word;
};

/* Is told of each series that has just gained a copy. Returns true to end the search. */
typedef bool series_visitor(struct series_search *search, const struct series *series,
                            void *context);

/* Reads the range from low addresses to high. Returns the series for which the visitor ended the
 * search, which points into `search`, or NULL. */
const struct series *visit_series(struct series_search *search, struct address_range range,
                                  series_visitor *visit, void *context);

bool points_to_code(struct mappings mappings, uintptr_t word);

/* Whether the instruction before the address may be a call. */
bool follows_a_call(pid_t thread, uintptr_t address);

#endif
