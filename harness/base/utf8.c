/* Decodes UTF-8 without the locale, which may be any, and finds what a terminal should not get. */
#include "base/utf8.h"

#include <stdint.h>
#include <string.h>

/* Every byte of a character after the first is 10xxxxxx, and gives six bits of the code point. */
enum { CONTINUATION_MASK = 0xC0, CONTINUATION_TAG = 0x80, BITS_PER_CONTINUATION = 6 };

enum { FIRST_SURROGATE = 0xD800, LAST_SURROGATE = 0xDFFF, LAST_CODE_POINT = 0x10FFFF };

struct character {
    uint32_t code_point;
    size_t length; /* in bytes, or 0 if the bytes are not valid UTF-8 */
};

static const struct character invalid = {.length = 0};

/* Returns the length of the character that starts with this byte, or 0 if none can. */
static size_t length_from_first_byte(unsigned char byte) {
    if (byte < 0x80) /* 0xxxxxxx */
        return 1;
    if (byte < 0xC0) /* 10xxxxxx */
        return 0;
    if (byte < 0xE0) /* 110xxxxx */
        return 2;
    if (byte < 0xF0) /* 1110xxxx */
        return 3;
    if (byte < 0xF8) /* 11110xxx */
        return 4;
    return 0;
}

/* UTF-8 forbids surrogates, and spelling a code point with more bytes than it needs. */
static bool is_allowed(uint32_t code_point, size_t length) {
    static const uint32_t smallest_of_length[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (code_point >= FIRST_SURROGATE && code_point <= LAST_SURROGATE)
        return false;
    return code_point >= smallest_of_length[length] && code_point <= LAST_CODE_POINT;
}

/* Decodes the character at the start of the text. */
static struct character decode(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    size_t length = length_from_first_byte(bytes[0]);
    if (length == 0)
        return invalid;

    /* The mask drops the high bits that gave the length. */
    uint32_t code_point = bytes[0] & (0xFFU >> length);
    for (size_t i = 1; i < length; i++) {
        /* A NUL fails this test too, so the loop never passes the end of the text. */
        if ((bytes[i] & CONTINUATION_MASK) != CONTINUATION_TAG)
            return invalid;
        uint32_t more_bits = bytes[i] & ~CONTINUATION_MASK;
        code_point = (code_point << BITS_PER_CONTINUATION) | more_bits;
    }
    if (!is_allowed(code_point, length))
        return invalid;
    return (struct character){.code_point = code_point, .length = length};
}

size_t utf8_length(const char *text) {
    return decode(text).length;
}

/* Whether the character could command a terminal, break a line, or reverse a line's direction. */
static bool is_control(uint32_t code_point) {
    bool is_c0_control = code_point < 0x20;
    bool is_delete_or_c1_control = code_point >= 0x7F && code_point <= 0x9F;
    bool is_separator_or_direction = code_point >= 0x2028 && code_point <= 0x202E;
    bool is_direction_isolate = code_point >= 0x2066 && code_point <= 0x2069;
    return is_c0_control || is_delete_or_c1_control || is_separator_or_direction ||
           is_direction_isolate;
}

bool is_printable(const char *text) {
    while (*text != '\0') {
        struct character character = decode(text);
        if (character.length == 0 || is_control(character.code_point))
            return false;
        text += character.length;
    }
    return true;
}

char *make_printable(char *text) {
    /* No replacement is longer than what it replaces, so the writing never overtakes the reading.
     */
    size_t read_bytes = 0;
    size_t written_bytes = 0;
    while (text[read_bytes] != '\0') {
        struct character character = decode(&text[read_bytes]);
        if (character.length == 0) {
            text[written_bytes] = '?';
            written_bytes++;
            read_bytes++;
        } else if (is_control(character.code_point)) {
            text[written_bytes] = ' ';
            written_bytes++;
            read_bytes += character.length;
        } else {
            memmove(&text[written_bytes], &text[read_bytes], character.length);
            written_bytes += character.length;
            read_bytes += character.length;
        }
    }
    text[written_bytes] = '\0';
    return text;
}
