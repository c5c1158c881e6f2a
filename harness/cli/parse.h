/* Parses numbers as people type them. Each parser returns NULL, or the reason why it refuses the
 * text. The reason is worded to follow the text, as in "'1.5' is not a whole number". A count or a
 * size is never rounded, and an ambiguous text is refused. */
#ifndef RECBENCH_CLI_PARSE_H
#define RECBENCH_CLI_PARSE_H

#include <stddef.h>

/* Accepts 10000, 10_000, 10,000, 1e4 or 10k. The units k, M and G are powers of 1000. */
const char *parse_count(const char *text, unsigned long *count);

/* Accepts 65536, 64K, 64k, 64KiB, 8MB or 1.5G, from one byte to 1024G. Every unit is a power of
 * 1024. */
const char *parse_size(const char *text, size_t *bytes);

/* Accepts 10, 0.5, 2s, 250ms or 2min. The time must be more than zero, and at most a day. */
const char *parse_seconds(const char *text, double *seconds);

/* Accepts 2, 0.5 or 5%. */
const char *parse_percent(const char *text, double *percent);

#endif
