/* Guesses a sample's encoding, and converts text with iconv. */
#include "program/explore/encoding.h"

#include "base/memory.h"
#include "program/explore/join.h"

#include <ctype.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* In UTF-32, a character of ASCII grows to four bytes. None grows more, in either direction. */
enum { GREATEST_EXPANSION = 4 };

#define MARK(text)                                                                                 \
    { (char *)(text), sizeof(text) - 1 }

static const struct encoding PLAIN = {0};

/* The first that fits is taken. The mark of UTF-32LE starts with that of UTF-16LE. */
static const struct encoding encodings[] = {
    {"UTF-32LE", MARK("\xFF\xFE\0\0")},
    {"UTF-32BE", MARK("\0\0\xFE\xFF")},
    {"UTF-16LE", MARK("\xFF\xFE")},
    {"UTF-16BE", MARK("\xFE\xFF")},
    {NULL, MARK("\xEF\xBB\xBF")},
    {.name = "UTF-32LE"},
    {.name = "UTF-32BE"},
    {.name = "UTF-16LE"},
    {.name = "UTF-16BE"},
};

/* Converts as much as is valid, and says in `is_whole` whether that was all. The caller frees
 * `data`. */
static struct bytes converted(struct bytes text, const char *from, const char *to, bool *is_whole) {
    size_t room = GREATEST_EXPANSION * text.length;
    char *start = resize(NULL, room, 1);
    char *end = start;
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter != -1) {
        iconv(converter, &text.data, &text.length, &end, &room);
        iconv_close(converter);
    }
    *is_whole = text.length == 0;
    return (struct bytes){start, (size_t)(end - start)};
}

/* Almost any bytes are valid UTF-16. They are taken for text only if most of them come out as
 * ASCII, and none as a control character. */
static bool is_mostly_ascii(struct bytes text) {
    size_t ascii_bytes = 0;
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte < ' ' && !isspace(byte))
            return false;
        if (isascii(byte))
            ascii_bytes++;
    }
    return 2 * ascii_bytes > text.length;
}

/* Returns whether the sample has this encoding. If so, `text` gets what it says. */
static bool decode_as(const struct encoding *encoding, struct bytes sample, struct bytes *text) {
    struct bytes mark = encoding->mark;
    if (mark.length > 0 &&
        (sample.length <= mark.length || memcmp(sample.data, mark.data, mark.length) != 0))
        return false;
    *text = (struct bytes){sample.data + mark.length, sample.length - mark.length};
    if (!encoding->name)
        return true;
    /* Every character of ASCII has a zero byte in the wide encodings. */
    if (!memchr(sample.data, '\0', sample.length))
        return false;

    bool is_whole;
    *text = converted(*text, encoding->name, "UTF-8", &is_whole);
    if (!is_whole || (mark.length == 0 && !is_mostly_ascii(*text))) {
        free(text->data);
        return false;
    }
    text->data = moved_to_permanent(text->data, text->length);
    return true;
}

struct decoded undecoded_sample(struct bytes sample) {
    return (struct decoded){&PLAIN, sample};
}

struct decoded decode_sample(struct bytes sample) {
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        struct bytes text;
        if (decode_as(&encodings[i], sample, &text))
            return (struct decoded){&encodings[i], text};
    }
    return undecoded_sample(sample);
}

const struct shape *encoded_shape(const struct encoding *encoding, struct literal_nest nest) {
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++) {
        if (!encoding->name || nest.parts[part].length == 0)
            continue;
        bool is_whole;
        struct bytes wide = converted(nest.parts[part], "UTF-8", encoding->name, &is_whole);
        nest.parts[part] = (struct bytes){moved_to_permanent(wide.data, wide.length), wide.length};
    }
    if (encoding->mark.length > 0)
        nest.parts[PREFIX] = permanent_joined(encoding->mark, nest.parts[PREFIX]);
    return shape_of_nest(&nest);
}
