/* Figures as people read them. They are returned by value, so `count_text(n).chars` can be passed
 * straight to printf. */
#ifndef RECBENCH_TEXT_H
#define RECBENCH_TEXT_H

#include "base/note.h"

struct text {
    char chars[1024];
};

PRINTF_LIKE(1) struct text text_of(const char *format, ...);

struct text count_text(unsigned long count); /* 1,234,567 */
struct text size_text(double bytes);         /* 64 KiB */
struct text slope_text(double bytes);        /* 13.3 B, 0.0039 B: never rounded to 0 */
struct text duration_text(double ns);        /* 35.2 µs */

#endif
