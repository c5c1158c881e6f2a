#include "base/note.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>

void note(const char *format, ...) {
    char line[4096];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    fflush(stdout);
    /* Messages quote what was typed or printed, which must not steer the terminal. */
    fprintf(stderr, "recbench: %s\n", make_printable(line));
}
