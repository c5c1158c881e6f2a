#include "base/fail.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void say(const char *format, va_list values) {
    char line[4096];
    vsnprintf(line, sizeof line, format, values);
    /* Messages quote what was typed, which must not break the line or steer the terminal. */
    for (char *c = line; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = ' ';
    fflush(stdout);
    fprintf(stderr, "recbench: %s\n", line);
}

void note(const char *format, ...) {
    va_list values;
    va_start(values, format);
    say(format, values);
    va_end(values);
}

void fail(const char *format, ...) {
    va_list values;
    va_start(values, format);
    say(format, values);
    va_end(values);
    exit(EXIT_BAD_USAGE);
}

void *resize(void *items, size_t count, size_t size) {
    items = reallocarray(items, count ? count : 1, size);
    if (!items)
        fail("out of memory");
    return items;
}

char *formatted(const char *format, ...) {
    char *text;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&text, format, values);
    va_end(values);
    if (length < 0)
        fail("out of memory");
    return text;
}
