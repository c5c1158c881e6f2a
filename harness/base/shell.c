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
    for (const char *found; (found = strstr(text, placeholder)); text = found + strlen(placeholder))
        fprintf(stream, "%.*s%s", (int)(found - text), text, value);
    fputs(text, stream);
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

/* Quotes, history expansion, printf's escapes and printf's options all start with one of these. */
static bool needs_an_escape(unsigned char byte, bool is_first) {
    return byte < ' ' || byte > '~' || strchr("'!\\%", byte) || (is_first && byte == '-');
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
