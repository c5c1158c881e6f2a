/* Finds the cycle of a recursion: the shortest run of call sites that repeats through most of a
 * backtrace. A position is the index of a frame there, counted from the innermost. */
#include "depth/cycle.h"

#include "base/memory.h"

#include <math.h>

enum {
    /* A backtrace holds several turns of a cycle that has this many frames. */
    LONGEST_CYCLE = 128,
    /* Every multiple of the true period fits too. So a longer period wins only if it explains more
     * frames than the best so far, by that number divided by this. */
    CLEAR_GAIN_DIVISOR = 8,
    /* The first place of a call site is the function that owns the frame. */
    OWNER_OF_FRAME = 0,
};

/* A cycle's bytes are taken as a whole number of levels if they are this near to one. */
static const double LEVELS_TOLERANCE = 0.2;

/* Consecutive frames whose call sites repeat after every `period` of them. */
struct stretch {
    size_t start, length, period;
};

static const struct call_site *site_at(const struct backtrace *backtrace, size_t position) {
    return &backtrace->sites[backtrace->frames[position].site];
}

/* The length is 0 unless some stretch holds two whole turns. */
static struct stretch longest_stretch(const struct backtrace *backtrace, size_t period) {
    struct stretch best = {.period = period};
    size_t matches = 0;
    for (size_t i = 0; i + period < backtrace->frame_count; i++) {
        if (site_at(backtrace, i) != site_at(backtrace, i + period)) {
            matches = 0;
            continue;
        }
        matches++;
        size_t length = matches + period;
        if (matches >= period && length > best.length) {
            best.start = i + 1 - matches;
            best.length = length;
        }
    }
    return best;
}

static struct stretch best_stretch(const struct backtrace *backtrace) {
    struct stretch best = {0};
    for (size_t period = 1; period <= LONGEST_CYCLE; period++) {
        struct stretch stretch = longest_stretch(backtrace, period);
        if (stretch.length > best.length + best.length / CLEAR_GAIN_DIVISOR)
            best = stretch;
    }
    return best;
}

/* An overflow can strike anywhere in a turn. So that a cycle always reads the same, it starts with
 * the call that was made first, which lies highest on the stack. Returns its offset in the turn. */
static size_t offset_of_first_call(const struct backtrace *backtrace, struct stretch stretch) {
    size_t first = 0;
    for (size_t offset = 1; offset < stretch.period; offset++) {
        uint64_t slot = site_at(backtrace, stretch.start + offset)->outermost_slot;
        if (slot > site_at(backtrace, stretch.start + first)->outermost_slot)
            first = offset;
    }
    return first;
}

static const char *text_or_null(const struct backtrace *backtrace, text_index text) {
    return text ? &backtrace->texts[text] : NULL;
}

/* Describes one of the places of the call site at that position. */
static struct frame frame_at(const struct backtrace *backtrace, size_t position,
                             size_t place_index) {
    const struct call_site *site = site_at(backtrace, position);
    struct source_place place = site->places[place_index];
    struct frame frame = {.function = text_or_null(backtrace, place.function),
                          .file = text_or_null(backtrace, place.file),
                          .module = text_or_null(backtrace, site->module),
                          .line = place.line > 0 ? (unsigned long)place.line : NONE,
                          .offset = site->module ? site->module_offset : NONE,
                          .inlined = place_index != OWNER_OF_FRAME};
    /* An inlined function takes no bytes of its own. A real frame of 0 bytes was not measured. */
    size_t bytes = backtrace->frames[position].bytes;
    if (!frame.inlined)
        frame.bytes = bytes > 0 ? bytes : NONE;
    return frame;
}

/* A backtrace holds each text once, so the names of files can be compared as pointers. */
static bool has_same_line_from(struct cycle cycle, size_t start, struct frame frame) {
    for (size_t i = start; i < cycle.count; i++)
        if (cycle.items[i].line == frame.line && cycle.items[i].file == frame.file)
            return true;
    return false;
}

/* Adds the function that owns a frame, and those that were inlined into it. A function that is
 * inlined into itself is listed once. */
static void add_frames_at(struct cycle *cycle, const struct backtrace *backtrace, size_t position) {
    size_t start = cycle->count;
    for (size_t i = 0; i <= site_at(backtrace, position)->inlined_count; i++) {
        struct frame frame = frame_at(backtrace, position, i);
        if (!has_same_line_from(*cycle, start, frame))
            APPEND(*cycle, frame);
    }
}

struct frame largest_frame_in(const struct backtrace *backtrace) {
    size_t largest = 0;
    for (size_t i = 1; i < backtrace->frame_count; i++)
        if (backtrace->frames[i].bytes > backtrace->frames[largest].bytes)
            largest = i;
    return frame_at(backtrace, largest, OWNER_OF_FRAME);
}

struct cycle cycle_in(const struct backtrace *backtrace) {
    struct cycle cycle = {0};
    struct stretch stretch = best_stretch(backtrace);
    if (stretch.length == 0)
        return cycle;
    /* A backtrace lists callees first and a cycle lists callers first, so this goes backwards. */
    size_t first_call = offset_of_first_call(backtrace, stretch);
    for (size_t i = 0; i < stretch.period; i++) {
        size_t offset = (first_call + stretch.period - i) % stretch.period;
        add_frames_at(&cycle, backtrace, stretch.start + offset);
    }
    MAKE_PERMANENT(cycle);
    return cycle;
}

unsigned long levels_in(struct cycle cycle, double bytes_per_level) {
    if (isnan(bytes_per_level) || bytes_per_level <= 0)
        return NONE;
    double bytes = 0;
    for (size_t i = 0; i < cycle.count; i++) {
        if (cycle.items[i].bytes == NONE)
            return NONE;
        bytes += (double)cycle.items[i].bytes;
    }
    double levels = bytes / bytes_per_level;
    double whole_levels = round(levels);
    if (whole_levels < 2 || fabs(levels - whole_levels) >= LEVELS_TOLERANCE)
        return NONE;
    return (unsigned long)whole_levels;
}

struct cycle fewest_levels_of(struct cycle cycle, double bytes_per_level) {
    unsigned long levels = levels_in(cycle, bytes_per_level);
    if (levels == NONE || cycle.count % levels != 0)
        return cycle;
    size_t frames_per_level = cycle.count / levels;
    struct cycle first_level = {.items = cycle.items, .count = frames_per_level};
    for (size_t start = frames_per_level; start < cycle.count; start += frames_per_level) {
        struct cycle later_level = {.items = &cycle.items[start], .count = frames_per_level};
        if (!same_cycle(first_level, later_level))
            return cycle;
    }
    return first_level;
}
