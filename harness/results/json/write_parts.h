/* The JSON that both a results document and a comparison contain. Each function that returns a
 * value returns a new one, which the caller owns. Jansson's functions whose names end in _new take
 * that ownership over. */
#ifndef RECBENCH_RESULTS_JSON_WRITE_PARTS_H
#define RECBENCH_RESULTS_JSON_WRITE_PARTS_H

#include "results/json/field_tables.h"

#include <stdio.h>

/* Returns an array with an object for each item of any struct that has `items` and `count`. */
#define LIST_JSON(list, fields) list_json((list).items, (list).count, sizeof *(list).items, fields)
json_t *list_json(const void *items, size_t count, size_t item_size,
                  const struct json_field *fields);

json_t *cycle_json(struct cycle cycle);

/* Returns an object with the record's names, measure, status and shape, and no figures. */
json_t *identity_json(const struct record *record);

json_t *record_json(const struct record *record);

enum json_layout { ON_ONE_LINE, INDENTED };

/* Prints the value, and then frees it. */
void print_json(FILE *stream, json_t *value, enum json_layout layout);

#endif
