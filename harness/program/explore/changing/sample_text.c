/* Lines, blocks and the settings of words. */
#include "program/explore/changing/sample_text.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"

#include <ctype.h>
#include <string.h>

bool is_letter(char byte) {
    return isalpha((unsigned char)byte) || byte == '_' || !isascii(byte);
}

bool is_one_of(char byte, const char *set) {
    return byte != '\0' && strchr(set, byte) != NULL;
}

char class_of_byte(char byte) {
    if (is_letter(byte) || isdigit((unsigned char)byte))
        return 'a';
    return byte;
}

bool has_control_bytes(struct bytes text) {
    for (size_t i = 0; i < text.length; i++)
        if (iscntrl((unsigned char)text.data[i]) && !is_one_of(text.data[i], "\t\n\r"))
            return true;
    return false;
}

uint64_t hash_of_range(struct bytes text, struct range range) {
    return hash_with_bytes(0, text.data + range.start, range.end - range.start);
}

/* ---- Lines */

struct line line_at(struct bytes text, size_t position) {
    if (position >= text.length)
        return (struct line){text.length, text.length, text.length};
    const char *before = memrchr(text.data, '\n', position);
    const char *after = memchr(text.data + position, '\n', text.length - position);
    struct line line = {.start = before ? (size_t)(before - text.data) + 1 : 0,
                        .end = after ? (size_t)(after - text.data) : text.length};
    line.content = line.start;
    while (line.content < line.end && is_one_of(text.data[line.content], " \t\r"))
        line.content++;
    return line;
}

struct line next_line(struct bytes text, struct line line) {
    do
        line = line_at(text, line.end + 1);
    while (is_blank(line) && line.end < text.length);
    return line;
}

size_t end_of_block(struct bytes text, struct line head) {
    size_t end = head.end;
    struct line line = next_line(text, head);
    while (!is_blank(line) && indentation_of(line) > indentation_of(head)) {
        end = line.end;
        line = next_line(text, line);
    }
    return end;
}

/* ---- Words */

struct words words_of(struct bytes text) {
    struct words words = {.text = text};
    size_t position = 0;
    while (position < text.length) {
        struct range word = {position, position};
        while (word.end < text.length && class_of_byte(text.data[word.end]) == 'a')
            word.end++;
        position = word.end + 1;
        if (word.end > word.start)
            APPEND(words, word);
    }
    return words;
}

struct number next_number(struct bytes text, struct range within) {
    enum { DECIMAL = 10 };
    size_t position = within.start;
    while (position < within.end && !isdigit((unsigned char)text.data[position]))
        position++;
    if (position == within.end)
        return (struct number){.range = {position, position}, .value = NONE};

    struct number number = {.range.start = position};
    while (position < within.end && isdigit((unsigned char)text.data[position])) {
        unsigned long digit = (unsigned long)(text.data[position] - '0');
        bool fits = number.value < LARGEST_N / DECIMAL;
        number.value = fits ? number.value * DECIMAL + digit : LARGEST_N;
        position++;
    }
    number.range.end = position;
    return number;
}

struct range word_before(struct bytes text, size_t position) {
    enum { FURTHEST_BYTES = 8 };
    struct range word = {position, position};
    while (word.end > 0 && !is_letter(text.data[word.end - 1])) {
        if (text.data[word.end - 1] == '\n' || position - word.end == FURTHEST_BYTES)
            return (struct range){position, position};
        word.end--;
    }
    word.start = word.end;
    while (word.start > 0 && is_letter(text.data[word.start - 1]))
        word.start--;
    return word;
}

/* The start of the text and the end of a statement are like the start of a line. */
static char class_before(struct bytes text, size_t position) {
    while (position > 0 && is_one_of(text.data[position - 1], " \t"))
        position--;
    if (position == 0 || text.data[position - 1] == ';')
        return '\n';
    return class_of_byte(text.data[position - 1]);
}

/* A quote that closes the word says nothing new, so what follows it is taken. */
static char class_after(struct bytes text, size_t position) {
    if (position < text.length && is_one_of(text.data[position], "\"'"))
        position++;
    while (position < text.length && is_one_of(text.data[position], " \t\r"))
        position++;
    if (position == text.length)
        return '\n';
    return class_of_byte(text.data[position]);
}

/* In `name="a"` and `ref="a"`, only the attribute's name tells what the word is for. */
static bool is_value_of_attribute(struct bytes text, struct range word) {
    size_t sign_length = strlen("=\"");
    return word.start >= sign_length &&
           memcmp(text.data + word.start - sign_length, "=\"", sign_length) == 0;
}

uint64_t setting_of(struct bytes text, struct range word) {
    char classes[] = {class_before(text, word.start), class_after(text, word.end)};
    if (is_value_of_attribute(text, word))
        return hash_of_range(text, word_before(text, word.start));
    return hash_with_bytes(0, classes, sizeof classes);
}
