/* Prints messages on stderr. This file does not use memory.c, which calls it when memory runs out.
 */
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
    /* If both streams go to one place, the message must come after what was printed before it. */
    fflush(stdout);
    if (length < 0) {
        fputs("recbench: out of memory\n", stderr);
        return;
    }
    /* Messages quote what was typed or printed, which may hold a terminal's control codes. */
    fprintf(stderr, "recbench: %s\n", make_printable(line));
    free(line);
}
