#include "depth/cycle.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_CYCLE = 128 };

/* Frames that repeat with some period. */
struct stretch {
    size_t start, length, period;
};

static struct stretch longest_stretch(const struct backtrace *backtrace, size_t period) {
    struct stretch best = {.period = period};
    for (size_t i = 0, matches = 0; i + period < backtrace->frame_count; i++) {
        bool is_match = backtrace->frames[i].site == backtrace->frames[i + period].site;
        matches = is_match ? matches + 1 : 0;
        if (matches >= period && matches + period > best.length)
            best = (struct stretch){i + 1 - matches, matches + period, period};
    }
    return best;
}

static const char *text_or_null(const struct backtrace *backtrace, text_index text) {
    return text ? backtrace->texts + text : NULL;
}

static struct frame frame_at(const struct backtrace *backtrace, size_t position, size_t inlining) {
    const struct call_site *site = &backtrace->sites[backtrace->frames[position].site];
    struct source_place place = site->places[inlining];
    return (struct frame){.function = text_or_null(backtrace, place.function),
                          .file = text_or_null(backtrace, place.file),
                          .module = text_or_null(backtrace, site->module),
                          .line = place.line > 0 ? (unsigned long)place.line : NONE,
                          .bytes = inlining ? 0 : backtrace->frames[position].bytes ?: NONE,
                          .offset = site->module ? site->module_offset : NONE,
                          .inlined = inlining > 0};
}

/* A function that is inlined into itself is listed once. */
static void add_frames_at(struct cycle *cycle, const struct backtrace *backtrace, size_t position) {
    const struct call_site *site = &backtrace->sites[backtrace->frames[position].site];
    size_t first = cycle->count;
    for (size_t inlining = 0; inlining <= site->inlined_count; inlining++) {
        struct frame frame = frame_at(backtrace, position, inlining);
        size_t same = first;
        while (same < cycle->count &&
               !(cycle->items[same].line == frame.line && cycle->items[same].file == frame.file))
            same++;
        if (same == cycle->count)
            APPEND(*cycle, frame);
    }
}

static size_t position_of_largest(const struct backtrace *backtrace) {
    size_t largest = 0;
    for (size_t i = 1; i < backtrace->frame_count; i++)
        largest = backtrace->frames[i].bytes > backtrace->frames[largest].bytes ? i : largest;
    return largest;
}

struct frame largest_frame_in(const struct backtrace *backtrace) {
    return frame_at(backtrace, position_of_largest(backtrace), 0);
}

struct cycle cycle_in(const struct backtrace *backtrace) {
    /* A longer period must explain clearly more, since every multiple of the true one fits too. */
    struct stretch best = {0};
    for (size_t period = 1; period <= LONGEST_CYCLE; period++) {
        struct stretch stretch = longest_stretch(backtrace, period);
        if (stretch.length > best.length + best.length / 8)
            best = stretch;
    }
    if (!best.length)
        return (struct cycle){0};
    size_t outermost = 0;
    for (size_t i = 1; i < best.period; i++)
        if (backtrace->sites[backtrace->frames[best.start + i].site].outermost_slot >
            backtrace->sites[backtrace->frames[best.start + outermost].site].outermost_slot)
            outermost = i;
    struct cycle cycle = {0};
    for (size_t i = 0; i < best.period; i++)
        add_frames_at(&cycle, backtrace, best.start + (outermost + best.period - i) % best.period);
    MAKE_PERMANENT(cycle);
    return cycle;
}

unsigned long levels_in(struct cycle cycle, double bytes_per_level) {
    double bytes = 0;
    for (size_t i = 0; i < cycle.count; i++)
        bytes += cycle.items[i].bytes == NONE ? NAN : (double)cycle.items[i].bytes;
    double levels = bytes_per_level > 0 ? bytes / bytes_per_level : 0;
    return levels > 1.5 && fabs(levels - round(levels)) < 0.2 ? (unsigned long)lround(levels)
                                                              : NONE;
}

struct cycle fewest_levels_of(struct cycle cycle, double bytes_per_level) {
    unsigned long levels = levels_in(cycle, bytes_per_level);
    if (levels == NONE || cycle.count % levels)
        return cycle;
    struct cycle first = {cycle.items, cycle.count / levels};
    for (size_t start = first.count; start < cycle.count; start += first.count)
        if (!same_cycle(first, (struct cycle){cycle.items + start, first.count}))
            return cycle;
    return first;
}
