/* Command lines, as lists of words and as a shell takes them. */
#ifndef RECBENCH_BASE_SHELL_H
#define RECBENCH_BASE_SHELL_H

#include "base/names.h"

/* Replaces every `placeholder` in the text. The caller frees the result. */
char *with_replaced(const char *text, const char *placeholder, const char *value);

/* The words as a shell would need them typed. */
const char *shell_words(struct names words);

#endif
