#include "base/note.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void note(const char *format, ...) {
    char *line;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&line, format, values);
    va_end(values);
    fflush(stdout);
    if (length < 0) {
        fputs("recbench: out of memory\n", stderr);
        return;
    }
    /* Messages quote what was typed or printed, which must not steer the terminal. */
    fprintf(stderr, "recbench: %s\n", make_printable(line));
    free(line);
}
