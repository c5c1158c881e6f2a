#include "base/shell.h"

#include "base/memory.h"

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

const char *shell_words(struct names words) {
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
                                "0123456789_-+=./:@%,";
    struct names quoted = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        char *escaped = with_replaced(word, "'", "'\\''");
        bool is_plain = *word && !word[strspn(word, plain)];
        APPEND(quoted, is_plain ? word : permanent_text("'%s'", escaped));
        free(escaped);
    }
    const char *line = names_joined(quoted, " ");
    names_free(&quoted);
    return line;
}
