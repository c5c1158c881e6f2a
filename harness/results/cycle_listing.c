/* Shortens names, and finds the frames that a cycle holds more than once. */
#include "results/cycle_listing.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* ---- Long names */

/* A longer name of a function or a file would push the other columns off the screen. */
enum { WIDEST_NAME = 56 };

/* Stands for the part of a name that is left out. */
static const char ellipsis[] = "..";

const char *last_part_of(const char *text) {
    size_t length = strlen(text);
    if (length <= WIDEST_NAME)
        return permanent_text("%s", text);
    size_t kept_length = WIDEST_NAME - strlen(ellipsis);
    return permanent_text("%s%s", ellipsis, text + length - kept_length);
}

static bool is_opening_bracket(char character) {
    return character == '<' || character == '(';
}

static bool is_closing_bracket(char character) {
    return character == '>' || character == ')';
}

/* Replaces what is nested more than `kept_depth` deep in <> and () with an ellipsis. */
static const char *without_deep_nesting(const char *name, int kept_depth) {
    /* At worst, an ellipsis follows every character. */
    char *shortened = resize(NULL, strlen(name) * (1 + strlen(ellipsis)) + 1, 1);
    char *end = shortened;
    int depth = 0;
    for (size_t i = 0; name[i]; i++) {
        if (is_closing_bracket(name[i]) && depth > 0)
            depth--;
        if (depth <= kept_depth) {
            *end = name[i];
            end++;
        }
        if (is_opening_bracket(name[i])) {
            bool has_content = name[i + 1] != '\0' && !is_closing_bracket(name[i + 1]);
            if (depth == kept_depth && has_content)
                end = stpcpy(end, ellipsis);
            depth++;
        }
    }
    *end = '\0';
    const char *result = permanent_text("%s", shortened);
    free(shortened);
    return result;
}

const char *short_name(const char *name) {
    /* A name that is nested any deeper seldom fits. */
    enum { DEEPEST_KEPT = 4 };
    const char *shortened = name;
    for (int kept_depth = DEEPEST_KEPT; kept_depth >= 0; kept_depth--) {
        if (strlen(shortened) <= WIDEST_NAME)
            break;
        shortened = without_deep_nesting(name, kept_depth);
    }
    return last_part_of(shortened);
}

/* ---- Repeated frames */

/* Two calls on one line of source have different offsets, but their rows would read the same. */
static bool read_the_same(const struct frame *a, const struct frame *b) {
    bool has_source_line = a->file && a->line != NONE;
    if (!has_source_line && a->offset != b->offset)
        return false;
    return same_text(a->function, b->function) && same_text(a->file, b->file) &&
           same_text(a->module, b->module) && a->line == b->line && a->bytes == b->bytes &&
           a->inlined == b->inlined;
}

bool is_listed_earlier(struct cycle cycle, size_t position) {
    for (size_t i = 0; i < position; i++)
        if (read_the_same(&cycle.items[i], &cycle.items[position]))
            return true;
    return false;
}

size_t times_in_cycle(struct cycle cycle, size_t position) {
    size_t times = 0;
    for (size_t i = 0; i < cycle.count; i++)
        if (read_the_same(&cycle.items[i], &cycle.items[position]))
            times++;
    return times;
}
