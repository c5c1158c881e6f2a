/* The stored fields of each struct of a results document, for put_fields and get_fields. The tables
 * hold only single values: lists and nested objects are read and written by their own code. */
#ifndef RECBENCH_RESULTS_JSON_FIELD_TABLES_H
#define RECBENCH_RESULTS_JSON_FIELD_TABLES_H

#include "results/document.h"
#include "results/json/fields.h"

/* The fields that every stored record starts with. They say how to read the rest. */
struct stored_identity {
    struct case_name name;
    enum measure measure;
    const char *status; /* as status_word gives it */
};

/* Returns the fields of a struct record of this measure, beyond those of its identity. */
const struct json_field *fields_of_measure(enum measure measure);

/* The parts of a record. */
extern const struct json_field identity_fields[];     /* struct stored_identity */
extern const struct json_field frame_fields[];        /* struct frame */
extern const struct json_field input_source_fields[]; /* struct shape_spelling */
extern const struct json_field saved_check_fields[];  /* struct saved_check */
extern const struct json_field event_fields[];        /* struct stored_event */
extern const struct json_field instruction_fields[];  /* struct stored_instruction */

/* The context and its parts. */
extern const struct json_field context_fields[];        /* struct context */
extern const struct json_field exploration_fields[];    /* struct saved_exploration */
extern const struct json_field explore_option_fields[]; /* struct explore_options */
extern const struct json_field build_fields[];          /* struct build */
extern const struct json_field narrowing_fields[];      /* struct narrowing */
extern const struct json_field function_fields[];       /* struct function_facts */
extern const struct json_field strategy_fields[];       /* struct strategy_facts */

#endif
