/* Reads and writes the members of a struct as the fields of a JSON object. A table of fields says
 * where each member lies, and serves both directions. field_tables.h has the tables. */
#ifndef RECBENCH_RESULTS_JSON_FIELDS_H
#define RECBENCH_RESULTS_JSON_FIELDS_H

#include "base/names.h"

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>

/* The type of a member. A member that has no value is left out of the object. */
enum field_type {
    COUNT, /* an unsigned long, which is NONE if it has no value */
    REAL,  /* a double, which is NAN if it has no value */
    TEXT,  /* a const char *, which is NULL if it has no value */
    TEXTS, /* a struct names, which is empty if it has no value */
    FLAG,  /* a bool, which is left out if it is false */
    WORD,  /* an enum, which is stored by its name and left out if it has none */
};

struct json_field {
    const char *name; /* NULL in the row that ends a table */
    enum field_type type;
    size_t offset;            /* of the member, in its struct */
    const char *const *words; /* for a WORD, the name of each value of the enum */
    size_t word_count;
    bool zero_is_absent;    /* for a COUNT, 0 is left out just as NONE is */
    bool is_always_written; /* the field is written as null or false, and never left out */
};

/* Adds the members of the struct at `holder` to `object`, and returns `object`. */
json_t *put_fields(json_t *object, const struct json_field *fields, const void *holder);

/* Sets the members of the struct at `holder` from `object`. A member whose field is absent or null
 * is left alone. Texts are copied to permanent memory. Returns what is wrong with the first bad
 * field, or NULL. */
const char *get_fields(const json_t *object, const struct json_field *fields, void *holder);

/* Returns a new JSON string, which the caller owns, or NULL for a NULL text. Bytes that are not
 * UTF-8 are taken as Latin-1, because older source files are often saved in it. */
json_t *json_text(const char *text);

/* Returns a new JSON array, which the caller owns. */
json_t *texts_json(struct names texts);

/* Returns the value as a count, or NONE if it is not one. A whole real number is accepted, because
 * some JSON tools write 1000000 back as 1e+06. */
unsigned long count_in(const json_t *value);

#endif
