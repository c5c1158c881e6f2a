#include "model/fail.h"

#include "model/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void say(const char *format, va_list values) {
    char line[4096];
    vsnprintf(line, sizeof line, format, values);
    fflush(stdout);
    /* Messages quote what was typed or printed, which must not steer the terminal. */
    fprintf(stderr, "recbench: %s\n", make_printable(line));
}

void note(const char *format, ...) {
    va_list values;
    va_start(values, format);
    say(format, values);
    va_end(values);
}

void fail(const char *format, ...) {
    /* Threads of the pool often fail together, for one cause. Only the first gets to speak. */
    flockfile(stderr);
    va_list values;
    va_start(values, format);
    say(format, values);
    va_end(values);
    exit(EXIT_BAD_USAGE);
}
