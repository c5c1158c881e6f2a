/* How recbench reports to its caller: its exit codes, and its messages on stderr. */
#ifndef RECBENCH_BASE_NOTE_H
#define RECBENCH_BASE_NOTE_H

#include <stddef.h>

enum exit_code {
    EXIT_DONE,
    EXIT_FAULT_FOUND,
    EXIT_TROUBLE, /* bad usage, a bad file, or something that the system would not do */
    EXIT_UNFINISHED,
};

/* Has the compiler check a function's format, which is its parameter at this position, from 1. */
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Prints "recbench: " and the message on stderr, as one line. */
PRINTF_LIKE(1) void note(const char *format, ...);

/* Returns the messages that `note` has printed, so that a results document can hold them too. They
 * last until the process ends. */
const char **notes_so_far(size_t *count);

#endif
