/* Converts the encoding of a document's text, and looks for things in it without parsing it. */
#include "results/json/raw_text.h"

#include "base/memory.h"
#include "results/json/document_json.h"

#include <iconv.h>
#include <string.h>

static const char utf8_mark[] = "\xEF\xBB\xBF";
static const char utf16_little_endian_mark[] = "\xFF\xFE";
static const char utf16_big_endian_mark[] = "\xFE\xFF";

static bool starts_with_mark(const char *text, size_t length, const char *mark) {
    return length >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0;
}

/* Decoding stops at the first invalid character, and the parser then finds the text truncated. */
static struct bytes decoded_from_utf16(const char *text, size_t length) {
    /* Two bytes of UTF-16 become at most three of UTF-8. */
    size_t room = 2 * length;
    char *decoded = resize(NULL, room + 1, 1);
    char *from = (char *)text;
    char *to = decoded;
    iconv_t decoder = iconv_open("UTF-8", "UTF-16");
    iconv(decoder, &from, &length, &to, &room);
    iconv_close(decoder);
    *to = '\0';
    return (struct bytes){.data = decoded, .length = (size_t)(to - decoded)};
}

struct bytes as_plain_utf8(const char *text, size_t length) {
    if (starts_with_mark(text, length, utf16_little_endian_mark) ||
        starts_with_mark(text, length, utf16_big_endian_mark))
        return decoded_from_utf16(text, length);
    if (starts_with_mark(text, length, utf8_mark)) {
        text += strlen(utf8_mark);
        length -= strlen(utf8_mark);
    }
    char *copy = resize(NULL, length + 1, 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
    return (struct bytes){.data = copy, .length = length};
}

/* Jansson takes over a hundred bytes for each object, so a file of nothing but tiny values is far
 * larger in memory than on disk. Each value follows an opening bracket or a comma. */
bool has_too_many_values(const char *text, size_t length) {
    /* A real document spends well over eight bytes on each value. */
    enum { MOST_VALUES = LARGEST_DOCUMENT_BYTES / 8 };
    size_t values = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '{' || text[i] == '[' || text[i] == ',')
            values++;
    }
    return values > MOST_VALUES;
}

bool has_merge_conflict(const char *text) {
    const char *marker = "<<<<<<<";
    return strncmp(text, marker, strlen(marker)) == 0 || strstr(text, "\n<<<<<<<") != NULL;
}

/* Returns the position of the quote that closes the JSON string which opens at `start`. */
static size_t end_of_string(const char *text, size_t start) {
    size_t at = start + 1;
    while (text[at] != '"') {
        /* A backslash escapes the next character, which may be a quote. */
        if (text[at] == '\\')
            at++;
        at++;
    }
    return at;
}

/* Jansson keeps no positions, so the text is scanned again. A result is an object in an array that
 * is a member of the outermost object. */
size_t line_of_result(const char *text, size_t index) {
    enum { MEMBER_DEPTH = 1, RESULT_DEPTH = 2 };
    size_t line = 1;
    size_t depth = 0; /* the number of brackets that are open */
    size_t results_seen = 0;
    bool member_is_array = false;
    for (size_t at = 0; text[at]; at++) {
        char character = text[at];
        if (character == '\n') {
            line++;
        } else if (character == '"') {
            at = end_of_string(text, at);
        } else if (character == '}' || character == ']') {
            depth--;
        } else if (character == '{' || character == '[') {
            if (depth == MEMBER_DEPTH)
                member_is_array = character == '[';
            if (depth == RESULT_DEPTH && member_is_array && character == '{') {
                if (results_seen == index)
                    return line;
                results_seen++;
            }
            depth++;
        }
    }
    return line;
}
