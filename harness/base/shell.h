/* Fills in the placeholders of a command, and quotes its words for a shell. */
#ifndef RECBENCH_BASE_SHELL_H
#define RECBENCH_BASE_SHELL_H

#include "base/names.h"

/* Replaces every `placeholder` in the text. The caller frees the result. */
char *with_replaced(const char *text, const char *placeholder, const char *value);

/* Returns the words as any POSIX shell would need them typed. The result is permanent, and safe to
 * print as it is. It holds a newline only where a word ends with one. */
const char *shell_words(struct names words);

#endif
