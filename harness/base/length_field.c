/* Encodes and decodes length fields. */
#include "base/length_field.h"

#include <ctype.h>
#include <limits.h>
#include <stdint.h>
#include <string.h>

const char *const length_encoding_names[] = {
    [LENGTH_DER] = "der",     [LENGTH_VARINT] = "varint", [LENGTH_DECIMAL] = "decimal",
    [LENGTH_U16BE] = "u16be", [LENGTH_U16LE] = "u16le",   [LENGTH_U32BE] = "u32be",
    [LENGTH_U32LE] = "u32le",
};

enum {
    /* In DER this bit says that the other seven count the bytes of the length, which follow. In a
     * varint it says that the next byte has seven higher bits. */
    HIGH_BIT = 0x80,
    LOW_BITS = 0x7F,
    VARINT_BITS_PER_BYTE = 7,
    DECIMAL_BASE = 10,
    /* No wider field is read. That is enough for any sample, and keeps the value from wrapping. */
    WIDEST_DECODED_FIELD = 8,
};

/* Returns 0 for an encoding whose width depends on the value. */
static size_t fixed_width(enum length_encoding encoding) {
    if (encoding == LENGTH_U16BE || encoding == LENGTH_U16LE)
        return sizeof(uint16_t);
    if (encoding == LENGTH_U32BE || encoding == LENGTH_U32LE)
        return sizeof(uint32_t);
    return 0;
}

bool length_fits(enum length_encoding encoding, unsigned long value) {
    size_t width = fixed_width(encoding);
    return width == 0 || value >> (CHAR_BIT * width) == 0;
}

/* ---- Encoding */

static void add_byte(struct length_field *field, unsigned long byte) {
    field->bytes[field->width] = (unsigned char)byte;
    field->width++;
}

static void add_big_endian(struct length_field *field, unsigned long value, size_t width) {
    for (size_t left = width; left > 0; left--)
        add_byte(field, value >> (CHAR_BIT * (left - 1)));
}

static void add_little_endian(struct length_field *field, unsigned long value, size_t width) {
    for (size_t i = 0; i < width; i++)
        add_byte(field, value >> (CHAR_BIT * i));
}

static void add_der(struct length_field *field, unsigned long value) {
    if (value < HIGH_BIT) {
        add_byte(field, value);
        return;
    }
    size_t width = 0;
    for (unsigned long rest = value; rest > 0; rest >>= CHAR_BIT)
        width++;
    add_byte(field, HIGH_BIT | width);
    add_big_endian(field, value, width);
}

static void add_varint(struct length_field *field, unsigned long value) {
    while (value >= HIGH_BIT) {
        add_byte(field, HIGH_BIT | (value & LOW_BITS));
        value >>= VARINT_BITS_PER_BYTE;
    }
    add_byte(field, value);
}

/* An input may have millions of numbers, and sprintf would take most of the time to write it. */
static void add_decimal(struct length_field *field, unsigned long value) {
    field->width = 1;
    for (unsigned long rest = value; rest >= DECIMAL_BASE; rest /= DECIMAL_BASE)
        field->width++;
    for (size_t left = field->width; left > 0; left--) {
        field->bytes[left - 1] = (unsigned char)('0' + value % DECIMAL_BASE);
        value /= DECIMAL_BASE;
    }
}

struct length_field length_encode(enum length_encoding encoding, unsigned long value) {
    struct length_field field = {0};
    if (encoding == LENGTH_DER)
        add_der(&field, value);
    else if (encoding == LENGTH_VARINT)
        add_varint(&field, value);
    else if (encoding == LENGTH_DECIMAL)
        add_decimal(&field, value);
    else if (encoding == LENGTH_U16BE || encoding == LENGTH_U32BE)
        add_big_endian(&field, value, fixed_width(encoding));
    else
        add_little_endian(&field, value, fixed_width(encoding));
    return field;
}

/* ---- Decoding. These read from a copy of the text that is padded with zeros. */

static unsigned long read_big_endian(const unsigned char *bytes, size_t width) {
    unsigned long value = 0;
    for (size_t i = 0; i < width; i++)
        value = value << CHAR_BIT | bytes[i];
    return value;
}

static unsigned long read_little_endian(const unsigned char *bytes, size_t width) {
    unsigned long value = 0;
    for (size_t left = width; left > 0; left--)
        value = value << CHAR_BIT | bytes[left - 1];
    return value;
}

static unsigned long read_der(const unsigned char *bytes) {
    if (bytes[0] < HIGH_BIT)
        return bytes[0];
    size_t width = bytes[0] & LOW_BITS;
    /* A field this wide is not read. length_decode rejects it, since 0 is written another way. */
    if (width >= WIDEST_DECODED_FIELD)
        return 0;
    return read_big_endian(bytes + 1, width);
}

static unsigned long read_varint(const unsigned char *bytes) {
    unsigned long value = 0;
    for (size_t i = 0; i < WIDEST_DECODED_FIELD; i++) {
        value |= (unsigned long)(bytes[i] & LOW_BITS) << (VARINT_BITS_PER_BYTE * i);
        if (bytes[i] < HIGH_BIT)
            break;
    }
    return value;
}

static unsigned long read_decimal(const unsigned char *bytes) {
    unsigned long value = 0;
    for (size_t i = 0; i < WIDEST_DECODED_FIELD && isdigit(bytes[i]); i++)
        value = DECIMAL_BASE * value + (unsigned long)(bytes[i] - '0');
    return value;
}

static unsigned long read_value(enum length_encoding encoding, const unsigned char *bytes) {
    if (encoding == LENGTH_DER)
        return read_der(bytes);
    if (encoding == LENGTH_VARINT)
        return read_varint(bytes);
    if (encoding == LENGTH_DECIMAL)
        return read_decimal(bytes);
    if (encoding == LENGTH_U16BE || encoding == LENGTH_U32BE)
        return read_big_endian(bytes, fixed_width(encoding));
    return read_little_endian(bytes, fixed_width(encoding));
}

size_t length_decode(enum length_encoding encoding, struct bytes text, unsigned long *value) {
    unsigned char padded[WIDEST_DECODED_FIELD] = {0};
    memcpy(padded, text.data, text.length < sizeof padded ? text.length : sizeof padded);
    *value = read_value(encoding, padded);

    /* Encoding the value again shows both the field's width and whether it was well formed. */
    struct length_field field = length_encode(encoding, *value);
    if (field.width > text.length || memcmp(field.bytes, text.data, field.width) != 0)
        return 0;
    return field.width;
}
