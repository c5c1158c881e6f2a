#include "platform/tracer/errors.h"

#include "model/memory.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A wrapper script can undo the options that make a sanitizer abort, so its words count too. */
static void look_for_sanitizer(const char *text, struct trace_report *report) {
    static const char *const signs[] = {"SUMMARY: AddressSanitizer: ",
                                        "SUMMARY: MemorySanitizer: ",
                                        "SUMMARY: ThreadSanitizer: ",
                                        "SUMMARY: UndefinedBehaviorSanitizer: ",
                                        "ubsan: ",
                                        ": runtime error: "};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        const char *found = strstr(text, signs[i]), *start = found;
        while (start && start > text && start[-1] != '\n')
            start--;
        /* Other programs have runtime errors too, but not after "FILE.c:LINE:COLUMN". */
        const char *source = start ? strstr(start, ".c") ?: strstr(start, ".h") : NULL;
        if (!found || (*signs[i] == ':' ? !source || source > found : start != found))
            continue;
        snprintf(report->sanitizer_line, sizeof report->sanitizer_line, "%.*s",
                 (int)strcspn(start, "\n"), start);
        return;
    }
}

bool read_errors(int errors, struct trace_report *report) {
    char text[sizeof report->errors + 65536];
    size_t had = (size_t)(stpcpy(text, report->errors) - text), room = sizeof report->errors - 1;
    ssize_t count = read(errors, text + had, sizeof text - had - 1);
    if (count <= 0)
        return false;
    report->error_bytes += (size_t)count;
    size_t length = had + (size_t)count;
    for (char *zero = text + had; (zero = memchr(zero, '\0', (size_t)(text + length - zero)));)
        *zero = ' ';
    text[length] = '\0';
    look_for_sanitizer(text, report);
    size_t kept = length < room ? length : room;
    memcpy(report->errors, text + length - kept, kept + 1);
    return true;
}
