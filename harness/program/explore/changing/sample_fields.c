/* Reads every position of a sample as a length, and keeps those that fit. */
#include "program/explore/changing/sample_fields.h"

#include "base/memory.h"
#include "program/explore/changing/sample_text.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    /* A length may count a header of up to this size, or leave out this many bytes of marks. */
    LARGEST_ADJUSTMENT = 8,
    SMALLEST_ADJUSTMENT = -4,
    /* A smaller number near the end of a text too often equals the rest of it by chance. */
    SMALLEST_TELLING_LENGTH = 4,
};

/* Returns the width of the field at a position, or 0 if there is none. */
static size_t read_field(struct bytes text, size_t position, enum length_encoding encoding,
                         unsigned long *value) {
    bool is_inside_a_number = position > 0 && isdigit((unsigned char)text.data[position - 1]);
    if (encoding == LENGTH_DECIMAL && is_inside_a_number)
        return 0;
    struct bytes rest = {text.data + position, text.length - position};
    return length_decode(encoding, rest, value);
}

/* ---- Conventions */

/* Whether some field, read by this convention, has a record that ends the text. */
static bool has_final_record(struct bytes text, struct convention convention) {
    struct sample_fields fields = fields_of(text, convention);
    bool is_found = false;
    for (size_t i = 0; i < fields.count && !is_found; i++)
        is_found = fields.items[i].record_end == text.length &&
                   fields.items[i].value >= SMALLEST_TELLING_LENGTH;
    free(fields.items);
    return is_found;
}

static bool may_follow(struct bytes text, struct convention convention) {
    if (convention.encoding == LENGTH_DECIMAL)
        return convention.adjustment <= 0 && has_final_record(text, convention);
    /* A binary format need not end with a record that has a length. */
    if (convention.adjustment == 0)
        return true;
    return !has_one_byte_fields(convention.encoding) && has_final_record(text, convention);
}

struct conventions conventions_of(struct bytes text) {
    bool is_binary = has_control_bytes(text);
    struct conventions conventions = {0};
    for (enum length_encoding encoding = 0; encoding < LENGTH_ENCODINGS; encoding++) {
        if (encoding != LENGTH_DECIMAL && !is_binary)
            continue;
        for (long adjustment = SMALLEST_ADJUSTMENT; adjustment <= LARGEST_ADJUSTMENT;
             adjustment++) {
            struct convention convention = {encoding, adjustment};
            if (may_follow(text, convention))
                APPEND(conventions, convention);
        }
    }
    return conventions;
}

/* ---- Fields */

/* Marks the fields from which records with tags of this width lead on to the end of the text. */
static void mark_fields_that_lead_to_end(struct sample_fields fields, struct bytes text,
                                         size_t tag_width) {
    /* The entry for a position says whether such a field starts there. */
    size_t positions = text.length + tag_width + 1;
    bool *leads_to_end = zeroed_array(positions, sizeof *leads_to_end);
    /* A record's successor has its field one tag past the record's end. The last record is given an
     * imaginary successor, and the loop works back from that. */
    leads_to_end[text.length + tag_width] = true;
    for (size_t left = fields.count; left > 0; left--) {
        struct sample_field *field = &fields.items[left - 1];
        if (leads_to_end[field->record_end + tag_width]) {
            leads_to_end[field->start] = true;
            field->is_likely = true;
        }
    }
    free(leads_to_end);
}

/* A tag that happens to be one more than the length after it reads as a length of the same record.
 */
static void unmark_tags(struct sample_fields fields) {
    for (size_t i = 0; i + 1 < fields.count; i++) {
        struct sample_field *field = &fields.items[i];
        const struct sample_field *next = &fields.items[i + 1];
        if (next->start == field->end && next->record_end == field->record_end)
            field->is_likely = false;
    }
}

struct sample_fields fields_of(struct bytes text, struct convention convention) {
    struct sample_fields fields = {0};
    for (size_t position = 0; position < text.length; position++) {
        struct sample_field field = {.start = position};
        size_t width = read_field(text, position, convention.encoding, &field.value);
        long counted = (long)field.value - convention.adjustment;
        if (width == 0 || counted < 0)
            continue;
        field.end = position + width;
        field.record_end = field.end + (size_t)counted;
        /* Only a single byte, or a run of zeros, often fits by chance. */
        field.is_likely = !has_one_byte_fields(convention.encoding) && field.value > 0;
        if (field.record_end <= text.length)
            APPEND(fields, field);
    }
    for (size_t tag_width = 1; tag_width <= WIDEST_SHORT_TAG; tag_width++)
        mark_fields_that_lead_to_end(fields, text, tag_width);
    if (has_one_byte_fields(convention.encoding))
        unmark_tags(fields);
    return fields;
}
