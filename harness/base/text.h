/* Formats figures for people to read. Each text is permanent, so the caller never frees it. */
#ifndef RECBENCH_BASE_TEXT_H
#define RECBENCH_BASE_TEXT_H

#include "base/memory.h"

const char *count_text(unsigned long count); /* 1,234,567 */
const char *size_text(double bytes);         /* 64 KiB */
const char *slope_text(double bytes);        /* 13.3 B, 0.0039 B: never rounded to 0 */
const char *duration_text(double ns);        /* 35.2 µs */

/* Spells a size as an option takes it, in the largest unit that divides it exactly: 64K. */
const char *size_argument(size_t bytes);

/* Returns a permanent text such as "1 call" or "1,024 calls". */
const char *counted_noun(unsigned long count, const char *noun);

#endif
