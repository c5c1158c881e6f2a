/* Tells which processes Callgrind cannot usefully count. In a managed runtime it would see the
 * functions of the runtime, and not those of the program. A sanitized build does not start under
 * it. */
#ifndef RECBENCH_PROGRAM_COUNT_UNCOUNTABLE_H
#define RECBENCH_PROGRAM_COUNT_UNCOUNTABLE_H

#include <stdbool.h>

/* Returns what an executable is, such as "a sanitized build", or NULL if it can be counted. A
 * program that merely embeds an interpreter can be. */
const char *why_uncountable(const char *executable_path);

/* Whether an executable has lost its section headers, as after `sstrip`. Callgrind runs such a
 * program, but does not know which file its code is from, so the count would see no recursion. */
bool lacks_section_headers(const char *executable_path);

extern const char MANAGED_RUNTIME[];

#endif
