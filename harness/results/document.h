/* The results document as a file: docs/results-format.md. */
#ifndef RECBENCH_DOCUMENT_H
#define RECBENCH_DOCUMENT_H

#include <jansson.h>
#include <stdio.h>

enum { RESULTS_FORMAT = 1 };

/* One record a line, sorted, so that two documents diff well. */
void document_print(FILE *stream, const json_t *context, json_t *records);

/* Creates the folder, and fails now if it could not take a document later. */
void document_require_room(const char *folder);

/* Replaces FOLDER/results.json whole or not at all. */
void document_save(const char *folder, const json_t *context, json_t *records);

/* A valid document with its records sorted. Fails with the file's name and the cause. */
json_t *document_load(const char *path);

#endif
