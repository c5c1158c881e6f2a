/* Finds the numbers in a sample that may be the lengths of records.
 *
 * A convention is an encoding together with a constant, since a length may count its own field, or
 * leave out a separator and an end mark. In `8:5:hello,]`, both lengths are two less than the bytes
 * from the end of the field to the end of the record. */
#ifndef RECBENCH_PROGRAM_EXPLORE_CHANGING_SAMPLE_FIELDS_H
#define RECBENCH_PROGRAM_EXPLORE_CHANGING_SAMPLE_FIELDS_H

#include "base/length_field.h"

/* Only a field of four bytes is expected to have a wider tag than this before it. */
enum { WIDEST_SHORT_TAG = 2 };

struct convention {
    enum length_encoding encoding;
    long adjustment; /* what is added to the number of bytes, as in \{length:u32be+4} */
};

struct conventions {
    struct convention *items;
    size_t count;
};

struct sample_field {
    size_t start, end; /* of the field itself */
    size_t record_end;
    unsigned long value;
    /* It is unlikely to fit by chance. A single byte is likely only if its record and those that
     * follow it end exactly with the sample. */
    bool is_likely;
};

struct sample_fields {
    struct sample_field *items; /* in the order of the text */
    size_t count;
};

/* The conventions that the text may follow. The caller frees `items`. */
struct conventions conventions_of(struct bytes text);

/* Every field of a convention whose record lies within the text. The caller frees `items`. */
struct sample_fields fields_of(struct bytes text, struct convention convention);

/* Whether a field of this encoding can be a single byte, as nearly any byte can be read to be. */
static inline bool has_one_byte_fields(enum length_encoding encoding) {
    return encoding == LENGTH_DER || encoding == LENGTH_VARINT;
}

#endif
