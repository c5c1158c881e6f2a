/* Recognises a shell that only starts other programs, as in `sh -c './parse && ./check'`.
 *
 * A shell recurses over its own command line, and goes further through it for a sample than for
 * empty input, which the first program rejects. No input can deepen that recursion, so long as the
 * shell reads none and has no function to call. */
#ifndef RECBENCH_PROGRAM_COUNT_SHELL_WRAPPER_H
#define RECBENCH_PROGRAM_COUNT_SHELL_WRAPPER_H

#include "base/names.h"

/* Whether the command is such a shell. In doubt it is not, and is counted like any other program.
 */
bool is_shell_wrapper(struct names command);

#endif
