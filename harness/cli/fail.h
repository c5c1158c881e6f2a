/* How a command gives up. Code below cli/ returns its problems instead. */
#ifndef RECBENCH_CLI_FAIL_H
#define RECBENCH_CLI_FAIL_H

#include "base/names.h"
#include "base/note.h"

/* Prints one line, and exits with EXIT_TROUBLE. */
PRINTF_LIKE(1) _Noreturn void fail(const char *format, ...);

/* Prints each line of a problem. */
void note_problem(const char *problem);

/* The same, and then exits with EXIT_TROUBLE; unless the problem is NULL. */
void fail_on(const char *problem);

/* As names_match, but fails with the valid names. `kind` is, say, "strategy". */
const char *names_require(struct names valid, const char *typed, const char *kind);

/* The same for a comma-separated list, in which `all` stands for every name. */
struct names names_require_list(struct names valid, const char *typed, const char *kind);

#endif
