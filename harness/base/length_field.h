/* The ways in which a format writes the length of a record. For example, 300 is `82 01 2C` in DER,
 * `AC 02` as a varint, the three characters `300` in decimal, and `01 2C` as u16be. */
#ifndef RECBENCH_BASE_LENGTH_FIELD_H
#define RECBENCH_BASE_LENGTH_FIELD_H

#include "base/bytes.h"

#include <stdbool.h>

enum length_encoding {
    LENGTH_DER,
    LENGTH_VARINT,
    LENGTH_DECIMAL,
    LENGTH_U16BE,
    LENGTH_U16LE,
    LENGTH_U32BE,
    LENGTH_U32LE,
    LENGTH_ENCODINGS,
};

/* The names that the escape \{length:ENCODING} takes. */
extern const char *const length_encoding_names[LENGTH_ENCODINGS];

/* The longest field is the largest 64-bit number in decimal. */
enum { LONGEST_LENGTH_FIELD = 20 };

struct length_field {
    unsigned char bytes[LONGEST_LENGTH_FIELD];
    size_t width;
};

bool length_fits(enum length_encoding encoding, unsigned long value);

/* Returns the shortest field for the value. One that does not fit loses its highest bytes. */
struct length_field length_encode(enum length_encoding encoding, unsigned long value);

/* Reads the field that the text starts with, and returns its width. Returns 0 unless the text
 * starts with a field that length_encode could have made. */
size_t length_decode(enum length_encoding encoding, struct bytes text, unsigned long *value);

#endif
