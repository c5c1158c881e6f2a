/* Numbers as people type them. Each parser returns NULL, or the reason why it refuses the text,
 * worded to follow it: "'1.5' is not a whole number". Nothing is ever rounded or guessed. */
#ifndef RECBENCH_CLI_PARSE_H
#define RECBENCH_CLI_PARSE_H

#include <stddef.h>

/* 10000, 10_000, 10,000, 1e4, 10k; k, M and G are powers of 1000. */
const char *parse_count(const char *text, unsigned long *count);

/* 65536, 64K, 64k, 64KiB, 8MB, 1.5G; all are powers of 1024. From one byte to 1024G. */
const char *parse_size(const char *text, size_t *bytes);

/* 10, 0.5, 2s, 250ms, 2min. More than zero, and at most a day. */
const char *parse_seconds(const char *text, double *seconds);

/* 2, 0.5, 5%. */
const char *parse_percent(const char *text, double *percent);

#endif
