/* Widens two names to a line, a list's element or a tag. */
#include "program/explore/changing/definitions.h"

#include <string.h>
#include <sys/param.h>

/* A definition is copied thousands of times, so a longer one is not taken. */
enum { LONGEST_DEFINITION_BYTES = 400 };

static const char OPENING_BRACKETS[] = "([{";
static const char CLOSING_BRACKETS[] = ")]}";

/* What is returned when the names have no definition of some form. */
static const struct definition NO_DEFINITION = {0};

static size_t count_of_any(struct bytes text, struct range range, const char *set) {
    size_t count = 0;
    for (size_t i = range.start; i < range.end; i++)
        if (is_one_of(text.data[i], set))
            count++;
    return count;
}

/* The block of a line may end with one more line at its own indentation, such as `}` or `end`. */
static bool closes_a_block(struct bytes text, struct line line) {
    static const char *const closers[] = {"}", ")", "]", "</", "end"};
    for (size_t i = 0; i < sizeof closers / sizeof *closers; i++) {
        size_t length = strlen(closers[i]);
        if (line.end - line.content >= length &&
            memcmp(text.data + line.content, closers[i], length) == 0)
            return true;
    }
    return false;
}

static struct definition line_around(struct bytes text, struct range names) {
    struct line head = line_at(text, names.start);
    struct range range = {head.start, head.end};
    size_t block_end = end_of_block(text, head);
    if (block_end > head.end) {
        struct line after = next_line(text, line_at(text, block_end - 1));
        bool is_closed =
            indentation_of(after) == indentation_of(head) && closes_a_block(text, after);
        range.end = is_closed ? after.end : block_end;
    }
    return (struct definition){range, "\n"};
}

/* Returns the position of the separator or closing bracket that ends the element which goes on from
 * `position`, or the end of the text. */
static size_t end_of_element(struct bytes text, size_t position) {
    size_t depth = 0;
    for (; position < text.length; position++) {
        char byte = text.data[position];
        if (depth == 0 && (is_one_of(byte, ",;\n") || is_one_of(byte, CLOSING_BRACKETS)))
            break;
        if (is_one_of(byte, OPENING_BRACKETS))
            depth++;
        else if (is_one_of(byte, CLOSING_BRACKETS))
            depth--;
    }
    return position;
}

static struct definition element_around(struct bytes text, struct range names) {
    struct range range = {names.start, end_of_element(text, names.start)};
    while (range.start > 0 && !is_one_of(text.data[range.start - 1], ",;\n([{}"))
        range.start--;
    int before = range.start > 0 ? text.data[range.start - 1] : '\n';
    int after = range.end < text.length ? text.data[range.end] : '\n';

    /* An element that is alone on its lines, with no comma, is left to line_around. */
    if (before == '\n' && after == ',')
        return (struct definition){range, ",\n"};
    if (before == '\n' && after == '\n')
        return NO_DEFINITION;
    if (after == ';' || before == ';')
        return (struct definition){range, ";"};
    return (struct definition){range, before == '}' ? "" : ","};
}

/* The tag goes on to the one that closes it, unless it stands alone, as <a/> and <!a> do. */
static struct definition tag_around(struct bytes text, struct range names) {
    const char *opening = memrchr(text.data, '<', names.start);
    if (!opening || memchr(opening, '>', (size_t)(text.data + names.start - opening)))
        return NO_DEFINITION;
    size_t start = (size_t)(opening - text.data);
    size_t tag_start = start;
    long depth = 0;
    for (size_t i = start; i < text.length; i++) {
        if (text.data[i] == '<')
            tag_start = i;
        if (text.data[i] != '>')
            continue;
        char first = text.data[tag_start + 1];
        if (first == '/')
            depth--;
        else if (!is_one_of(first, "!?") && text.data[i - 1] != '/')
            depth++;
        if (depth <= 0)
            return (struct definition){{start, i + 1}, ""};
    }
    return NO_DEFINITION;
}

static bool is_usable(struct bytes text, struct definition definition, struct range names) {
    struct range range = definition.range;
    if (!definition.separator || range.end < names.end ||
        range.end - range.start > LONGEST_DEFINITION_BYTES)
        return false;
    return count_of_any(text, range, OPENING_BRACKETS) ==
           count_of_any(text, range, CLOSING_BRACKETS);
}

struct definitions definitions_around(struct bytes text, struct range first, struct range second) {
    /* Only the text near the names is read, which keeps the time linear in a sample's size. A
     * definition that is cut off at its edge is too long to be taken. */
    size_t offset = first.start - MIN(first.start, LONGEST_DEFINITION_BYTES);
    size_t end = MIN(text.length, second.end + LONGEST_DEFINITION_BYTES);
    struct bytes near = {text.data + offset, end - offset};
    struct range names = {first.start - offset, second.end - offset};

    const struct definition forms[DEFINITION_FORMS] = {
        line_around(near, names), element_around(near, names), tag_around(near, names)};
    struct definitions found = {0};
    for (size_t i = 0; i < DEFINITION_FORMS; i++) {
        struct definition definition = forms[i];
        if (!is_usable(near, definition, names))
            continue;
        definition.range.start += offset;
        definition.range.end += offset;
        found.items[found.count] = definition;
        found.count++;
    }
    return found;
}
