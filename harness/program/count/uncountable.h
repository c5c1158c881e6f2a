/* Tells which processes Callgrind cannot usefully count. In a managed runtime it would see the
 * functions of the runtime, and not those of the program. A sanitized build does not start under
 * it. */
#ifndef RECBENCH_PROGRAM_COUNT_UNCOUNTABLE_H
#define RECBENCH_PROGRAM_COUNT_UNCOUNTABLE_H

#include <stdbool.h>

struct countability {
    /* What the executable is, such as "a sanitized build", or NULL if it can be counted. A program
     * that merely embeds an interpreter can be. */
    const char *why_uncountable;
    /* It has lost them, as after `sstrip`. Callgrind runs such a program, but does not know which
     * file its code is from, so the count would see no recursion. */
    bool lacks_section_headers;
};

struct countability countability_of(const char *executable_path);

extern const char MANAGED_RUNTIME[];

#endif
