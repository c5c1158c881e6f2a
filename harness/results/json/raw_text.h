/* What must be done with the text of a document itself, because Jansson does not do it. */
#ifndef RECBENCH_RESULTS_JSON_RAW_TEXT_H
#define RECBENCH_RESULTS_JSON_RAW_TEXT_H

#include "base/files.h"

#include <stdbool.h>
#include <stddef.h>

/* Returns a copy of the text in UTF-8, with no byte-order mark and with a NUL after it. Windows
 * tools add that mark, and PowerShell's `>` writes UTF-16. The caller frees the copy's data. */
struct bytes as_plain_utf8(const char *text, size_t length);

/* Returns whether the text holds so many values that parsing it could exhaust memory. */
bool has_too_many_values(const char *text, size_t length);

bool has_merge_conflict(const char *text);

/* Returns the line, counting from 1, on which the result with this index starts. The text must be
 * valid JSON. */
size_t line_of_result(const char *text, size_t index);

#endif
