/* Builds the text of command lines, so that a printed command can be pasted into a shell. */
#include "base/shell.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *with_replaced(const char *text, const char *placeholder, const char *value) {
    char *result = NULL;
    size_t length;
    FILE *stream = open_memstream(&result, &length);
    const char *rest = text;
    const char *found = strstr(rest, placeholder);
    while (found) {
        fwrite(rest, sizeof(char), (size_t)(found - rest), stream);
        fputs(value, stream);
        rest = found + strlen(placeholder);
        found = strstr(rest, placeholder);
    }
    fputs(rest, stream);
    fclose(stream);
    return result;
}

static bool needs_no_quotes(const char *word) {
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
                                "0123456789_-+=./:@%,";
    return *word && strspn(word, plain) == strlen(word);
}

static void put_in_single_quotes(FILE *stream, const char *word) {
    char *escaped = with_replaced(word, "'", "'\\''");
    fprintf(stream, "'%s'", escaped);
    free(escaped);
}

/* Whether the byte cannot stand for itself in a quoted format for printf. */
static bool needs_an_escape(unsigned char byte, bool is_first) {
    bool is_printable_ascii = byte >= ' ' && byte <= '~';
    if (!is_printable_ascii)
        return true;
    /* printf would take a format that starts with a dash for an option. */
    if (is_first && byte == '-')
        return true;
    /* The shell gives the first two a meaning, and printf the other two. */
    return strchr("'!\\%", byte) != NULL;
}

/* A word that a terminal could not show is spelt as a call of printf, which every shell has. The
 * shorter $'...' is not an option, since dash would take it for a dollar sign and a plain text. */
static void put_through_printf(FILE *stream, const char *word) {
    size_t length = strlen(word);
    while (length > 0 && word[length - 1] == '\n')
        length--;

    fputs("\"$(printf '", stream);
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)word[i];
        if (byte == '\n')
            fputs("\\n", stream);
        else if (needs_an_escape(byte, i == 0))
            fprintf(stream, "\\%03o", byte);
        else
            fputc(byte, stream);
    }
    fputs("')\"", stream);

    /* The shell drops the newlines at the end of what printf prints, so those go in as they are. */
    const char *last_newlines = word + length;
    if (*last_newlines)
        put_in_single_quotes(stream, last_newlines);
}

const char *shell_words(struct names words) {
    char *line;
    size_t length;
    FILE *stream = open_memstream(&line, &length);
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (i > 0)
            fputc(' ', stream);
        if (needs_no_quotes(word))
            fputs(word, stream);
        else if (is_printable(word))
            put_in_single_quotes(stream, word);
        else
            put_through_printf(stream, word);
    }
    fclose(stream);
    return moved_to_permanent(line, length + 1);
}
