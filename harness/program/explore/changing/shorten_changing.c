/* Shortens the spelling of a shape, by trying it without some of its lines. */
#include "program/explore/changing/shorten_changing.h"

#include "base/memory.h"
#include "program/explore/simpler_shapes.h"

#include <stdlib.h>
#include <string.h>

/* Shortening only helps the reader, so each part gets few attempts. */
enum { MOST_ATTEMPTS = 16 };

static bool try_to_adopt(struct oracle *oracle, struct recursion *recursion,
                         struct shape_spelling spelling) {
    struct candidate simpler = recursion->candidate;
    simpler.input.shape = shape_parse(spelling);
    return adopt_if_alike(oracle, recursion, simpler);
}

/* Each line of the spelling keeps its newline. The caller frees the list. */
static struct names lines_of(const char *spelling) {
    struct names lines = {0};
    const char *start = spelling;
    while (*spelling != '\0') {
        bool is_newline = strncmp(spelling, "\\n", strlen("\\n")) == 0;
        /* The character after a backslash never starts an escape of its own. */
        spelling += *spelling == '\\' ? strlen("\\n") : 1;
        if (is_newline || *spelling == '\0') {
            APPEND(lines, permanent_text("%.*s", (int)(spelling - start), start));
            start = spelling;
        }
    }
    return lines;
}

/* The caller frees the list. */
static struct names without_lines(struct names lines, size_t first, size_t count) {
    struct names rest = {0};
    for (size_t i = 0; i < lines.count; i++)
        if (i < first || i >= first + count)
            APPEND(rest, lines.items[i]);
    return rest;
}

/* Tries to remove all the lines first, and then ever fewer at a time. */
static void shorten_part(struct oracle *oracle, struct recursion *recursion, enum shape_part part) {
    struct shape_spelling spelling = shape_spelling_of(recursion->candidate.input.shape);
    struct names lines = lines_of(spelling.parts[part]);
    int attempts = 0;
    for (size_t count = lines.count; count > 0; count /= 2) {
        size_t first = 0;
        while (first < lines.count && attempts < MOST_ATTEMPTS) {
            struct names rest = without_lines(lines, first, count);
            spelling.parts[part] = names_joined(rest, "");
            attempts++;
            if (try_to_adopt(oracle, recursion, spelling)) {
                names_free(&lines);
                lines = rest;
            } else {
                names_free(&rest);
                first += count;
            }
        }
    }
    names_free(&lines);
}

void shorten_changing_shape(struct oracle *oracle, struct recursion *recursion) {
    shorten_part(oracle, recursion, SUFFIX);
    shorten_part(oracle, recursion, PREFIX);
}
