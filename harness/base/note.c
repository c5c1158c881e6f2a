/* Prints messages on stderr. This file does not use memory.c, which calls it when memory runs out.
 */
#include "base/note.h"

#include "base/utf8.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* A command that says more than this is repeating itself, and a report would gain nothing. */
enum { MOST_KEPT_NOTES = 200 };

static pthread_mutex_t notes_lock = PTHREAD_MUTEX_INITIALIZER;
static const char *kept_notes[MOST_KEPT_NOTES];
static size_t kept_count;

/* Takes ownership of the line. */
static void keep(char *line) {
    pthread_mutex_lock(&notes_lock);
    if (kept_count < MOST_KEPT_NOTES) {
        kept_notes[kept_count] = line;
        kept_count++;
    } else {
        free(line);
    }
    pthread_mutex_unlock(&notes_lock);
}

const char **notes_so_far(size_t *count) {
    pthread_mutex_lock(&notes_lock);
    *count = kept_count;
    pthread_mutex_unlock(&notes_lock);
    return kept_notes;
}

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
    keep(line);
}
