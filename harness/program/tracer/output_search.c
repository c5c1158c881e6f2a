#include "program/tracer/output_search.h"

#include "base/note.h"
#include "base/utf8.h"
#include "program/tracer/printed_frames.h"

#include <ctype.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* A line is cut to this length, which leaves room for "..." and a NUL. */
enum { SHOWN_BYTES = LONGEST_LINE - 8 };

static bool is_empty(const char *text) {
    return text[0] == '\0';
}

static const char *start_of_line(const char *text, const char *position) {
    while (position > text && position[-1] != '\n')
        position--;
    return position;
}

/* Copies the line of `text` that holds `match` into `kept`, which has room for LONGEST_LINE bytes.
 * The copy is printable and has no indentation. A long line is cut around the match. */
static void keep_line(char *kept, const char *text, const char *match) {
    /* Some of the texts that are searched for start with the newline before their line. */
    if (*match == '\n')
        match++;
    const char *start = start_of_line(text, match);
    if (match - start > SHOWN_BYTES / 2)
        start = match - SHOWN_BYTES / 2;
    else
        start += strspn(start, " \t");

    size_t length = strcspn(start, "\r\n");
    if (length > SHOWN_BYTES)
        snprintf(kept, LONGEST_LINE, "%.*s...", SHOWN_BYTES, start);
    else
        snprintf(kept, LONGEST_LINE, "%.*s", (int)length, start);
    make_printable(kept);
}

/* ---- Sanitizers and refusals */

static bool is_from_a_sanitizer(const char *line) {
    static const char pattern[] =
        /* The heading or summary of a report, from any sanitizer. */
        "^(==[0-9]+== ?)?(SUMMARY|ERROR|WARNING): [A-Za-z]+Sanitizer: "
        /* UBSan's minimal runtime. */
        "|^ubsan: "
        /* UBSan. Other programs print "runtime error" too, but not for a C or C++ file. */
        "|\\.(c|cc|cpp|cxx|C|h|hh|hpp|hxx|inc|tcc)(:[0-9]+){1,2}: runtime error: ";
    regex_t regex;
    regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB);
    bool matches = regexec(&regex, line, 0, NULL, 0) == 0;
    regfree(&regex);
    return matches;
}

/* recbench sets options that make a sanitizer abort, but a wrapper script can undo them. So the
 * sanitizer's words count too. The regular expression is slow, and is tried only where a plain
 * search has found a clue. */
static void search_for_sanitizer(struct printed_text *printed, const char *text) {
    static const char *const clues[] = {"Sanitizer: ", "\nubsan: ", ": runtime error: "};
    for (size_t i = 0; i < COUNT_OF(clues) && is_empty(printed->sanitizer); i++) {
        const char *match = strstr(text, clues[i]);
        if (!match)
            continue;
        char line[LONGEST_LINE];
        keep_line(line, text, match);
        if (is_from_a_sanitizer(line))
            snprintf(printed->sanitizer, sizeof printed->sanitizer, "%s", line);
    }
}

static void search_for_refusal(struct printed_text *printed, struct names refusals,
                               const char *text) {
    for (size_t i = 0; i < refusals.count && is_empty(printed->refusal); i++) {
        const char *match = strstr(text, refusals.items[i]);
        if (match)
            keep_line(printed->refusal, text, match);
    }
}

/* ---- The reports of runtimes */

static void search_for_runtime(struct runtime_signs *signs, const struct runtime *runtime,
                               const char *text, const char *cutoff) {
    if (strstr(text, runtime->traceback))
        signs->has_traceback = true;
    if (signs->excerpt)
        return;
    const char *report = strstr(text, runtime->report);
    if (!report || report >= cutoff)
        return;
    size_t bytes_before = MIN((size_t)(report - text), CONTEXT_BYTES);
    signs->excerpt = strndup(report - bytes_before, bytes_before + CONTEXT_BYTES);
}

void search_for_reports(struct output_search *search, const char *text, const char *cutoff) {
    search_for_sanitizer(search->printed, text);
    search_for_refusal(search->printed, search->launch->refusals, text);
    for (size_t i = 0; i < RUNTIMES; i++)
        search_for_runtime(&search->signs[i], &runtimes[i], text, cutoff);
}

/* For a runtime whose report was found. The first one that also has a traceback is the overflow. A
 * report without a traceback means that the program caught the error, and printed its message. */
static void note_runtime_report(struct output_search *search, const struct runtime *runtime,
                                const struct runtime_signs *signs) {
    struct printed_text *printed = search->printed;
    const char *report = strstr(signs->excerpt, runtime->report);
    if (signs->has_traceback && !printed->runtime) {
        printed->runtime = runtime;
        keep_line(printed->overflow, signs->excerpt, report);
        if (search->launch->backtrace)
            read_printed_frames(runtime->frames, signs->excerpt, report, search->launch->backtrace);
    } else if (is_empty(printed->caught)) {
        keep_line(printed->caught, signs->excerpt, report);
    }
}

void search_finish(struct output_search *search) {
    for (size_t i = 0; i < RUNTIMES; i++) {
        if (search->signs[i].excerpt)
            note_runtime_report(search, &runtimes[i], &search->signs[i]);
        free(search->signs[i].excerpt);
    }
}

/* ---- The reason for stopping */

/* Two letters in a row count as a word. */
static bool has_a_word(const char *line) {
    for (size_t i = 0; line[i] != '\0'; i++)
        if (isalpha((unsigned char)line[i]) && isalpha((unsigned char)line[i + 1]))
            return true;
    return false;
}

static bool has_a_complaint(const char *line) {
    static const char *const words[] = {"deep",   "depth",    "nest",  "recurs",    "limit",
                                        "exceed", "overflow", "error", "exception", "too "};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcasestr(line, words[i]))
            return true;
    return false;
}

/* The last line is often not the reason. Node's, for one, is only its version. */
static enum reason_rank rank_of_line(const char *start) {
    /* Only the start of a long line is judged. */
    char line[LONGEST_LINE];
    size_t length = strnlen(start, sizeof line - 1);
    memcpy(line, start, length);
    line[length] = '\0';
    line[strcspn(line, "\n")] = '\0';

    if (!has_a_word(line))
        return NO_REASON;
    if (isspace((unsigned char)line[0]))
        return INDENTED_LINE;
    return has_a_complaint(line) ? COMPLAINT : PLAIN_LINE;
}

void search_for_reason(struct output_search *search, const char *text) {
    const char *newline = strchr(text, '\n');
    while (newline) {
        const char *line = newline + 1;
        enum reason_rank rank = rank_of_line(line);
        if (rank != NO_REASON && rank >= search->reason_rank) {
            search->reason_rank = rank;
            keep_line(search->printed->reason, text, line);
        }
        newline = strchr(line, '\n');
    }
}
