#include "base/utf8.h"

#include <stdint.h>

static size_t decode(const char *text, uint32_t *code) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char first = (unsigned char)*text;
    size_t length = first < 0x80 ? 1 : first < 0xC0 ? 0 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    *code = length == 1 ? first : first & (0xFFU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (text[i] & 0x3F);
    }
    bool is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < smallest[length] || *code > 0x10FFFF || is_surrogate ? 0 : length;
}

size_t utf8_length(const char *text) {
    return decode(text, &(uint32_t){0});
}

/* The C0 and C1 controls, and the characters that break a line or reverse its direction. */
static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

bool is_printable(const char *text) {
    while (*text) {
        uint32_t code;
        size_t length = decode(text, &code);
        if (!length || is_control(code))
            return false;
        text += length;
    }
    return true;
}

char *make_printable(char *text) {
    char *end = text;
    for (const char *next = text; *next;) {
        uint32_t code;
        size_t length = decode(next, &code);
        if (length && !is_control(code)) {
            while (length--)
                *end++ = *next++;
        } else {
            *end++ = length ? ' ' : '?';
            next += length ? length : 1;
        }
    }
    *end = '\0';
    return text;
}
