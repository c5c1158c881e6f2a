/* Checks and cleans text that comes from outside: users' files, and what their programs print. */
#ifndef RECBENCH_BASE_UTF8_H
#define RECBENCH_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>

/* Returns the length of the UTF-8 character at `text`, or 0 if the bytes there are not one. */
size_t utf8_length(const char *text);

/* Whether the text is UTF-8 with no control character, so that make_printable would leave it be. */
bool is_printable(const char *text);

/* Makes text safe for one line of a terminal, in place: a control character becomes a space, and
 * a byte that is not UTF-8 a question mark. Returns `text`. */
char *make_printable(char *text);

#endif
