/* Exit codes, and the ways to speak on stderr. */
#ifndef RECBENCH_FAIL_H
#define RECBENCH_FAIL_H

enum exit_code { EXIT_DONE, EXIT_FAULT_FOUND, EXIT_BAD_USAGE, EXIT_UNFINISHED };

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Prints one line. */
PRINTF_LIKE(1) void note(const char *format, ...);

/* Prints one line, and exits with EXIT_BAD_USAGE. */
PRINTF_LIKE(1) _Noreturn void fail(const char *format, ...);

#endif
