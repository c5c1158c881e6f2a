/* How the structs of results are laid out as JSON objects. One table serves reading and writing. */
#ifndef RECBENCH_RESULTS_JSON_FIELDS_H
#define RECBENCH_RESULTS_JSON_FIELDS_H

#include "results/document.h"

#include <jansson.h>

enum field_type { COUNT, REAL, TEXT, FLAG, WORD };

struct json_field {
    const char *name; /* NULL ends a table */
    enum field_type type;
    size_t offset;
    const char *const *words; /* for a WORD: its names, by value */
    size_t word_count;
    bool zero_is_absent;    /* for a COUNT: 0 is left out, as NONE always is */
    bool is_always_written; /* as null or false, where another would be left out */
};

/* The fields that every stored record starts with. They say how to read the rest. */
struct stored_identity {
    struct case_name name;
    enum measure measure;
    const char *status; /* as status_word gives it */
};

extern const struct json_field event_fields[], instruction_fields[];
extern const struct json_field identity_fields[], frame_fields[], origin_fields[],
    saved_check_fields[];
extern const struct json_field context_fields[], build_fields[], narrowing_fields[],
    function_fields[], strategy_fields[];

/* Those beyond its identity. */
const struct json_field *fields_of_measure(enum measure measure);

/* Returns `object`. */
json_t *put_fields(json_t *object, const struct json_field *fields, const void *holder);

/* Returns what is wrong with the first bad field, or NULL. A field that is absent is left alone. */
const char *get_fields(const json_t *object, const struct json_field *fields, void *holder);

/* A JSON string. Bytes that are not UTF-8 are taken as Latin-1, in which older sources are saved.
 */
json_t *json_text(const char *text);

/* Some JSON tools write 1000000 back as 1e+06, so a real will do. NONE if it is not a count. */
unsigned long count_in(const json_t *value);

#endif
