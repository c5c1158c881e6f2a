/* Removes a terminal's escape sequences from a program's output. Some runtimes colour their reports
 * even in a pipe, and the colours would break up the words that recbench looks for.
 *
 * "\033[1;35mRecursionError\033[0m: too deep" becomes "RecursionError: too deep". */
#ifndef RECBENCH_PROGRAM_TRACER_ESCAPE_SEQUENCES_H
#define RECBENCH_PROGRAM_TRACER_ESCAPE_SEQUENCES_H

#include <stddef.h>

/* A sequence may be split between two pieces of a stream, so each stream keeps one of these. */
enum escape_state {
    IN_PLAIN_TEXT,
    AFTER_ESCAPE,
    IN_CONTROL_SEQUENCE, /* after "ESC [", as in a colour */
    IN_COMMAND,          /* after "ESC ]", as in a link */
};

/* Takes the next piece of a stream, and changes it in place. Returns its new length. A newline is
 * always kept and ends any sequence, so a stray escape can hide no more than the rest of its line.
 */
size_t remove_escape_sequences(char *bytes, size_t count, enum escape_state *state);

#endif
