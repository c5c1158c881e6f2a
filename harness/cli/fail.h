/* Ends the process when a command cannot go on. Code below cli/ returns its problems instead. */
#ifndef RECBENCH_CLI_FAIL_H
#define RECBENCH_CLI_FAIL_H

#include "base/names.h"
#include "base/note.h"

/* Prints one line on stderr, and exits with EXIT_TROUBLE. */
PRINTF_LIKE(1) _Noreturn void fail(const char *format, ...);

/* Prints each line of a problem on stderr. Empty lines are left out. */
void note_problem(const char *problem);

/* Does nothing if the problem is NULL. Otherwise it prints it, and exits with EXIT_TROUBLE. */
void fail_on(const char *problem);

/* Returns the valid name that `typed` spells, or fails with the list of valid names. `kind` says in
 * that message what is being named, such as "strategy". */
const char *names_require(struct names valid, const char *typed, const char *kind);

/* Does the same, but returns the position of the name in `valid`. */
size_t names_require_position(struct names valid, const char *typed, const char *kind);

/* Does the same for a comma-separated list, in which `all` stands for every valid name. The result
 * is never empty, and the caller may free it with names_free. */
struct names names_require_list(struct names valid, const char *typed, const char *kind);

#endif
