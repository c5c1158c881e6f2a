#include "program/tracer/printed_frames.h"

#include "base/memory.h"

#include <limits.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* The whole match, and the most groups that the pattern of any struct frame_syntax has. */
    MOST_GROUPS = 6,
    /* In a struct frame_syntax, this stands for a part that the runtime does not print. */
    NO_GROUP = 0,
};

/* A runtime prints a line that starts with dots where it leaves frames out. The frames after it may
 * be at any point in the cycle, so they would break its pattern. Lua also starts a long file name
 * with dots, but the rest of the name follows those at once. */
static size_t length_before_omitted_frames(const char *text) {
    regex_t regex;
    regcomp(&regex, "^[ \t]*\\.\\.\\.(\t| ?[0-9]+ |additional |$)", REG_EXTENDED | REG_NEWLINE);
    regmatch_t match;
    bool has_dots = regexec(&regex, text, 1, &match, 0) == 0;
    regfree(&regex);
    return has_dots ? (size_t)match.rm_so : strlen(text);
}

/* A cycle is found by its repetition, so one that was printed once must be doubled. The next two
 * functions return the text of two turns, which the caller frees, or NULL if they find no cycle. */

static char *two_turns_above_note(const char *text, const char *note_words) {
    const char *note = strstr(text, note_words);
    if (!note)
        return NULL;
    const char *end = memrchr(text, '\n', (size_t)(note - text));
    const char *cycle = end;
    for (int frames = atoi(note + strlen(note_words)); frames > 0 && cycle; frames--)
        cycle = memrchr(text, '\n', (size_t)(cycle - text));
    if (!cycle)
        return NULL;
    int length = (int)(end - cycle);
    return formatted("%.*s%.*s", length, cycle, length, cycle);
}

static char *two_turns_between_borders(const char *text, const char *border) {
    const char *upper_border = strstr(text, border);
    if (!upper_border)
        return NULL;
    const char *cycle = upper_border + strlen(border);
    const char *lower_border = strstr(cycle, border);
    if (!lower_border)
        return NULL;
    int length = (int)(lower_border - cycle);
    return formatted("%.*s%.*s", length, cycle, length, cycle);
}

/* Copies the part of the excerpt that holds the innermost frames. The caller frees the copy. */
static char *text_of_frames(const struct frame_syntax *syntax, const char *excerpt,
                            const char *report) {
    if (syntax->is_outermost_first)
        return formatted("%.*s", (int)(report - excerpt), excerpt);
    char *turns = NULL;
    if (syntax->cycle_border)
        turns = two_turns_between_borders(report, syntax->cycle_border);
    else if (syntax->cycle_note)
        turns = two_turns_above_note(report, syntax->cycle_note);
    if (turns)
        return turns;
    return formatted("%.*s", (int)length_before_omitted_frames(report), report);
}

/* The text never starts a line, as far as `^` is concerned, since it may have been cut anywhere. */
static bool match_frame(const regex_t *regex, const char *text, regmatch_t groups[MOST_GROUPS]) {
    return regexec(regex, text, MOST_GROUPS, groups, REG_NOTBOL) == 0;
}

/* Copies what a group matched into the backtrace. An unused group gives the empty text. */
static text_index store_group(struct backtrace *backtrace, const char *text, regmatch_t group) {
    if (group.rm_so < 0)
        return 0;
    return backtrace_text(backtrace, text + group.rm_so, (size_t)(group.rm_eo - group.rm_so));
}

static struct source_place place_in_match(const struct frame_syntax *syntax, const char *text,
                                          const regmatch_t *groups, struct backtrace *backtrace) {
    struct source_place place = {0};
    place.function = store_group(backtrace, text, groups[syntax->function_group]);
    if (syntax->file_group != NO_GROUP)
        place.file = store_group(backtrace, text, groups[syntax->file_group]);
    regmatch_t line = groups[syntax->line_group];
    if (syntax->line_group != NO_GROUP && line.rm_eo > line.rm_so)
        place.line = atoi(text + line.rm_so);
    return place;
}

/* Returns the index of the call site at this place, or `site_count` if there is none. */
static size_t find_site(const struct backtrace *backtrace, struct source_place place) {
    for (size_t site = 0; site < backtrace->site_count; site++) {
        struct source_place known = backtrace->sites[site].places[0];
        if (known.function == place.function && known.file == place.file &&
            known.line == place.line)
            return site;
    }
    return backtrace->site_count;
}

/* Returns false if the backtrace has no room for another call site. */
static bool add_frame(struct backtrace *backtrace, struct source_place place) {
    size_t site = find_site(backtrace, place);
    if (site == MOST_CALL_SITES)
        return false;
    if (site == backtrace->site_count) {
        /* A cycle is shown from the site with the highest slot, where the recursion began. A
         * traceback does not tell that, so the earliest line is given the highest slot. */
        uint64_t slot = (uint64_t)(INT_MAX - place.line);
        backtrace->sites[site] = (struct call_site){.outermost_slot = slot, .places = {place}};
        backtrace->site_count++;
    }
    backtrace->frames[backtrace->frame_count].site = site;
    backtrace->frame_count++;
    return true;
}

/* Adds the frames in the order in which they were printed, until the backtrace is full. */
static void add_frames(const struct frame_syntax *syntax, const regex_t *regex, const char *text,
                       struct backtrace *backtrace) {
    regmatch_t groups[MOST_GROUPS];
    while (backtrace->frame_count < MOST_FRAMES && match_frame(regex, text, groups)) {
        struct source_place place = place_in_match(syntax, text, groups, backtrace);
        if (!add_frame(backtrace, place))
            return;
        text += groups[0].rm_eo;
    }
}

/* Printed frames have no sizes, so only their sites need to move. */
static void reverse_frames(struct backtrace *backtrace) {
    for (size_t i = 0; i < backtrace->frame_count / 2; i++) {
        size_t opposite = backtrace->frame_count - 1 - i;
        size_t site = backtrace->frames[i].site;
        backtrace->frames[i].site = backtrace->frames[opposite].site;
        backtrace->frames[opposite].site = site;
    }
}

void read_printed_frames(const struct frame_syntax *syntax, const char *excerpt, const char *report,
                         struct backtrace *backtrace) {
    char *text = text_of_frames(syntax, excerpt, report);
    regex_t regex;
    regcomp(&regex, syntax->pattern, REG_EXTENDED | REG_NEWLINE);
    regmatch_t groups[MOST_GROUPS];
    bool has_frames = match_frame(&regex, text, groups);
    if (has_frames) {
        memset(backtrace, 0, sizeof *backtrace);
        add_frames(syntax, &regex, text, backtrace);
        if (syntax->is_outermost_first)
            reverse_frames(backtrace);
    }
    regfree(&regex);
    free(text);
}
