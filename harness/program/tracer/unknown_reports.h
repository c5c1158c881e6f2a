/* Recognises output that may be the report of an overflow, from a runtime that is not in
 * program/runtimes.c. Such output is too uncertain to count as an overflow, but it must not count
 * as a depth limit either.
 *
 * It needs two signs, because a parser may say "stack overflow" at its own depth limit. */
#ifndef RECBENCH_PROGRAM_TRACER_UNKNOWN_REPORTS_H
#define RECBENCH_PROGRAM_TRACER_UNKNOWN_REPORTS_H

#include <stdbool.h>

/* Returns the first place where the text says that a stack is full, or NULL. */
const char *find_words_of_full_stack(const char *text);

/* Whether the text says that an error was not caught, or has the traceback of a recursion. */
bool looks_uncaught(const char *text);

#endif
