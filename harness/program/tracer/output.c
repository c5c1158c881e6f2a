#include "program/tracer/output.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A stream is searched a window at a time. Each starts with the end of the last, so that any text
 * is seen once with a margin on both sides. */
enum { WINDOW_BYTES = 256 * 1024, MARGIN_BYTES = 16 * 1024 };

static const char *start_of_line(const char *text, const char *at) {
    while (at > text && at[-1] != '\n')
        at--;
    return at;
}

/* Keeps the line that holds `at`, printable and of a size that fits a table. */
static void keep_line(char *kept, const char *text, const char *at) {
    enum { SHOWN_BYTES = LONGEST_LINE - 8 };
    at += *at == '\n';
    const char *start = start_of_line(text, at);
    start = at - start > SHOWN_BYTES / 2 ? at - SHOWN_BYTES / 2 : start + strspn(start, " \t");
    size_t length = strcspn(start, "\r\n");
    snprintf(kept, LONGEST_LINE, "%.*s%s", length > SHOWN_BYTES ? SHOWN_BYTES : (int)length, start,
             length > SHOWN_BYTES ? "..." : "");
    make_printable(kept);
}

static bool matches(const char *pattern, const char *line) {
    regex_t regex;
    regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB);
    bool found = regexec(&regex, line, 0, NULL, 0) == 0;
    regfree(&regex);
    return found;
}

/* A wrapper script can undo the options that make a sanitizer abort, so its words count too. Other
 * programs have runtime errors, but not at a place in a C or C++ file. */
static void look_for_sanitizer(const char *text, struct printed_text *printed) {
    static const char *const signs[] = {"Sanitizer: ", "\nubsan: ", ": runtime error: "};
    for (size_t i = 0; i < COUNT_OF(signs) && !*printed->sanitizer; i++) {
        const char *found = strstr(text, signs[i]);
        if (found)
            keep_line(printed->sanitizer, text, found);
        if (found &&
            !matches("^(==[0-9]+== ?)?(SUMMARY|ERROR|WARNING): [A-Za-z]+Sanitizer: |^ubsan: |"
                     "\\.(c|cc|cpp|cxx|C|h|hh|hpp|hxx|inc|tcc)(:[0-9]+){1,2}: runtime error: ",
                     printed->sanitizer))
            *printed->sanitizer = '\0';
    }
}

/* Frames, source and carets are indented, and a version number has no word of complaint. */
static int score_as_reason(const char *line) {
    static const char *const words[] = {"deep",   "depth",    "nest",  "recurs",    "limit",
                                        "exceed", "overflow", "error", "exception", "too "};
    bool has_letters = false, complains = false;
    for (const char *c = line; *c; c++)
        has_letters |= isalpha((unsigned char)c[0]) && isalpha((unsigned char)c[1]);
    for (size_t i = 0; i < COUNT_OF(words) && has_letters; i++)
        complains |= strcasestr(line, words[i]) != NULL;
    return !has_letters ? 0 : isspace((unsigned char)*line) ? 1 : 2 + complains;
}

/* The last of the best lines. */
static void look_for_reason(struct output *output, const char *text) {
    for (const char *line = text; (line = strchr(line, '\n')) && *++line;) {
        char start[LONGEST_LINE];
        snprintf(start, sizeof start, "%.*s", (int)strnlen(line, sizeof start), line);
        start[strcspn(start, "\n")] = '\0';
        int score = score_as_reason(start);
        if (score && score >= output->reason_score) {
            output->reason_score = score;
            keep_line(output->printed->reason, text, line);
        }
    }
}

/* A report that starts at `end` or later is left for the next window. */
static void search(struct output *output, const char *text, const char *end) {
    look_for_sanitizer(text, output->printed);
    struct names refusals = output->launch->refusals;
    for (size_t i = 0; i < refusals.count && !*output->printed->refusal; i++) {
        const char *found = strstr(text, refusals.items[i]);
        if (found)
            keep_line(output->printed->refusal, text, found);
    }
    for (size_t i = 0; i < RUNTIMES; i++) {
        output->has_traceback[i] |= strstr(text, runtimes[i].traceback) != NULL;
        const char *found = output->excerpts[i] ? NULL : strstr(text, runtimes[i].report);
        if (!found || found >= end)
            continue;
        size_t before =
            (size_t)(found - text) < MARGIN_BYTES ? (size_t)(found - text) : MARGIN_BYTES;
        output->excerpts[i] = strndup(found - before, before + MARGIN_BYTES);
    }
}

bool output_read(struct output *output, enum stream_id id) {
    struct stream *stream = &output->streams[id];
    if (!stream->window) {
        stream->window = resize(NULL, WINDOW_BYTES + 1, 1);
        stream->length = (size_t)(stpcpy(stream->window, "\n") - stream->window);
    }
    char *fresh = stream->window + stream->length;
    ssize_t count = read(stream->pipe, fresh, WINDOW_BYTES - stream->length);
    if (count == 0 || (count < 0 && errno != EAGAIN)) {
        close(stream->pipe);
        stream->pipe = -1;
    }
    if (count <= 0)
        return false;
    const bool *ignored_bytes = output->launch->ignored_bytes;
    for (ssize_t i = 0; ignored_bytes && i < count; i++)
        if (!ignored_bytes[(unsigned char)fresh[i]])
            stream->digest = hash_with(stream->digest, (unsigned char)fresh[i]);
    for (char *zero = fresh; (zero = memchr(zero, '\0', (size_t)(fresh + count - zero)));)
        *zero = ' ';
    stream->length += (size_t)count;
    stream->bytes_in_all += (size_t)count;
    stream->window[stream->length] = '\0';
    if (stream->length == WINDOW_BYTES) {
        search(output, stream->window, stream->window + WINDOW_BYTES - MARGIN_BYTES);
        if (id == STANDARD_ERROR)
            look_for_reason(output, stream->window);
        stream->length = 2 * MARGIN_BYTES;
        memmove(stream->window, stream->window + WINDOW_BYTES - stream->length, stream->length + 1);
    }
    return true;
}

static text_index group_text(struct backtrace *backtrace, const char *text, regmatch_t group) {
    return group.rm_so < 0
               ? 0
               : backtrace_text(backtrace, text + group.rm_so, (size_t)(group.rm_eo - group.rm_so));
}

/* Replaces the backtrace with the frames that a runtime has printed, if there are any. */
static void read_frames(const struct frame_syntax *syntax, const char *text,
                        struct backtrace *backtrace) {
    regex_t regex;
    regmatch_t groups[5];
    size_t sites[MOST_FRAMES], count = 0;
    regcomp(&regex, syntax->pattern, REG_EXTENDED | REG_NEWLINE);
    for (; count < MOST_FRAMES && regexec(&regex, text, COUNT_OF(groups), groups, REG_NOTBOL) == 0;
         text += groups[0].rm_eo) {
        if (!count)
            memset(backtrace, 0, sizeof *backtrace);
        regmatch_t line = groups[syntax->line_group];
        struct source_place place = {group_text(backtrace, text, groups[syntax->function_group]),
                                     group_text(backtrace, text, groups[syntax->file_group]),
                                     line.rm_eo > line.rm_so ? atoi(text + line.rm_so) : 0};
        size_t site = 0;
        while (site < backtrace->site_count &&
               memcmp(backtrace->sites[site].places, &place, sizeof place) != 0)
            site++;
        if (site == MOST_CALL_SITES)
            break;
        backtrace->site_count += site == backtrace->site_count;
        /* Where the recursion began is not printed, so its cycle starts at the earliest line. */
        backtrace->sites[site] = (struct call_site){
            .outermost_slot = (uint64_t)(INT_MAX - place.line), .places = {place}};
        sites[count++] = site;
        backtrace->frame_count = count;
    }
    regfree(&regex);
    for (size_t i = 0; i < count; i++)
        backtrace->frames[i].site = sites[syntax->is_outermost_first ? count - 1 - i : i];
}

static void note_overflow(struct output *output, const struct runtime *runtime, char *excerpt) {
    char *report = strstr(excerpt, runtime->report);
    output->printed->runtime = runtime;
    keep_line(output->printed->overflow, excerpt, report);
    /* Frames on the far side of those that are left out need not be in step. */
    char *end = runtime->frames->is_outermost_first ? report : strstr(report, "\t...") ?: strstr(report, "\t ...");
    if (end)
        *end = '\0';
    if (output->launch->backtrace)
        read_frames(runtime->frames, *report ? report : excerpt, output->launch->backtrace);
}

void output_finish(struct output *output) {
    struct printed_text *printed = output->printed;
    for (enum stream_id id = STREAMS; id-- > 0;) {
        struct stream *stream = &output->streams[id];
        while (output_read(output, id)) {
        }
        const char *text = stream->window, *end = text + stream->length;
        search(output, text, end);
        if (id == STANDARD_ERROR || !output->reason_score)
            look_for_reason(output, id == STANDARD_ERROR || stream->length < MARGIN_BYTES
                                        ? text
                                        : end - MARGIN_BYTES);
        if (id == STANDARD_ERROR)
            snprintf(printed->errors, sizeof printed->errors, "%s",
                     stream->length > sizeof printed->errors ? end - sizeof printed->errors + 1
                                                             : text + 1);
        else
            snprintf(printed->first_output, sizeof printed->first_output, "%s", text + 1);
        printed->digest = hash_with(printed->digest, stream->digest);
        free(stream->window);
        close(stream->pipe);
    }
    for (size_t i = 0; i < RUNTIMES; i++) {
        if (output->excerpts[i] && output->has_traceback[i] && !printed->runtime)
            note_overflow(output, &runtimes[i], output->excerpts[i]);
        /* With no traceback, the program has caught the error, and says so. */
        else if (output->excerpts[i] && !*printed->caught)
            keep_line(printed->caught, output->excerpts[i],
                      strstr(output->excerpts[i], runtimes[i].report));
        free(output->excerpts[i]);
    }
}
