#include "program/tracer/output_search.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "program/tracer/printed_frames.h"
#include "program/tracer/unknown_reports.h"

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

/* A line may be very long, so this looks no further back than can be shown. */
static const char *start_of_line(const char *text, const char *position) {
    const char *start = position;
    while (start > text && start[-1] != '\n' && position - start <= SHOWN_BYTES)
        start--;
    return start;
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

static const char SANITIZER_PATTERN[] =
    /* The heading or summary of a report, from any sanitizer. */
    "^(==[0-9]+== ?)?(SUMMARY|ERROR|WARNING): [A-Za-z]+Sanitizer: "
    /* UBSan's minimal runtime. */
    "|^ubsan: "
    /* UBSan. Other programs print "runtime error" too, but not for a C or C++ file. */
    "|\\.(c|cc|cpp|cxx|C|h|hh|hpp|hxx|inc|tcc)(:[0-9]+){1,2}: runtime error: ";

/* Tests every line that has the clue, since the program may print the same words itself first. */
static void search_lines_with_clue(struct printed_text *printed, const char *text,
                                   const char *clue) {
    const char *match = strstr(text, clue);
    if (!match)
        return;
    regex_t regex;
    regcomp(&regex, SANITIZER_PATTERN, REG_EXTENDED | REG_NOSUB);
    while (match && is_empty(printed->sanitizer)) {
        char line[LONGEST_LINE];
        keep_line(line, text, match);
        if (regexec(&regex, line, 0, NULL, 0) == 0)
            snprintf(printed->sanitizer, sizeof printed->sanitizer, "%s", line);
        match = strstr(match + 1, clue);
    }
    regfree(&regex);
}

/* recbench sets options that make a sanitizer abort, but a wrapper script can undo them. So the
 * sanitizer's words count too. The regular expression is slow, and is tried only where a plain
 * search has found a clue. */
static void search_for_sanitizer(struct printed_text *printed, const char *text) {
    static const char *const clues[] = {"Sanitizer: ", "\nubsan: ", ": runtime error: "};
    for (size_t i = 0; i < COUNT_OF(clues); i++)
        search_lines_with_clue(printed, text, clues[i]);
}

/* Keeps the first line that has the words, unless a line has been kept. `words` may be NULL. */
static void keep_line_with(char *kept, const char *text, const char *words) {
    if (!words || !is_empty(kept))
        return;
    const char *match = strstr(text, words);
    if (match)
        keep_line(kept, text, match);
}

static void search_for_refusal(struct printed_text *printed, struct names refusals,
                               const char *text) {
    for (size_t i = 0; i < refusals.count; i++)
        keep_line_with(printed->refusal, text, refusals.items[i]);
}

/* ---- The reports of runtimes */

struct output_search output_search_start(const struct launch *launch,
                                         struct printed_text *printed) {
    struct runtime_signs *signs = zeroed_array(runtime_count, sizeof *signs);
    return (struct output_search){.launch = launch, .printed = printed, .signs = signs};
}

/* Returns NULL if there is no match before the cutoff. The caller frees the excerpt. */
static char *excerpt_around(const char *text, const char *match, const char *cutoff) {
    if (!match || match >= cutoff)
        return NULL;
    size_t bytes_before = MIN((size_t)(match - text), CONTEXT_BYTES);
    return strndup(match - bytes_before, bytes_before + CONTEXT_BYTES);
}

static void search_for_runtime(struct output_search *search, size_t index, const char *text,
                               const char *cutoff) {
    const struct runtime *runtime = &runtimes[index];
    for (size_t i = 0; i < MOST_OVERFLOW_REPORTS && runtime->reports[i].words; i++) {
        const struct overflow_report *report = &runtime->reports[i];
        struct report_signs *signs = &search->signs[index].reports[i];
        if (strstr(text, report->proof))
            signs->has_proof = true;
        if (!signs->excerpt)
            signs->excerpt = excerpt_around(text, strstr(text, report->words), cutoff);
    }
    keep_line_with(search->printed->parser_limit, text, runtime->parser_limit);
    for (size_t i = 0; i < MOST_MEMORY_MESSAGES; i++)
        keep_line_with(search->printed->heap_limit, text, runtime->memory_messages[i]);
}

void search_for_reports(struct output_search *search, const char *text, const char *cutoff) {
    search_for_sanitizer(search->printed, text);
    search_for_refusal(search->printed, search->launch->refusals, text);
    for (size_t i = 0; i < runtime_count; i++)
        search_for_runtime(search, i, text, cutoff);
    if (!search->unknown_excerpt)
        search->unknown_excerpt = excerpt_around(text, find_words_of_full_stack(text), cutoff);
}

/* For a report whose words were found. The first one that also has its proof is the overflow. Words
 * without the proof mean that the program caught the error, and printed its message. */
static void note_runtime_report(struct output_search *search, const struct runtime *runtime,
                                const struct overflow_report *report,
                                const struct report_signs *signs) {
    struct printed_text *printed = search->printed;
    const char *words = strstr(signs->excerpt, report->words);
    if (signs->has_proof && !printed->runtime) {
        printed->runtime = runtime;
        keep_line(printed->overflow, signs->excerpt, words);
        if (report->frames && search->launch->backtrace)
            read_printed_frames(report->frames, signs->excerpt, words, search->launch->backtrace);
    } else if (is_empty(printed->caught)) {
        keep_line(printed->caught, signs->excerpt, words);
    }
}

static void note_unknown_report(struct printed_text *printed, const char *excerpt) {
    printed->has_unknown_report = looks_uncaught(excerpt);
    if (printed->has_unknown_report && is_empty(printed->caught))
        keep_line(printed->caught, excerpt, find_words_of_full_stack(excerpt));
}

void search_finish(struct output_search *search) {
    for (size_t index = 0; index < runtime_count; index++) {
        const struct runtime *runtime = &runtimes[index];
        for (size_t i = 0; i < MOST_OVERFLOW_REPORTS; i++) {
            struct report_signs *signs = &search->signs[index].reports[i];
            if (signs->excerpt)
                note_runtime_report(search, runtime, &runtime->reports[i], signs);
            free(signs->excerpt);
        }
    }
    if (search->unknown_excerpt && !search->printed->runtime)
        note_unknown_report(search->printed, search->unknown_excerpt);
    free(search->unknown_excerpt);
    free(search->signs);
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
