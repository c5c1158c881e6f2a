#include "base/shape.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const part_names[] = {"prefix", "open", "middle", "close", "suffix"};

bool is_a_nest(const struct shape *shape) {
    bool found = false;
    for (size_t part = 0; part < SHAPE_PARTS; part++)
        found |= shape->parts[part].data != NULL;
    return found;
}

static int bytes_order(struct bytes a, struct bytes b) {
    size_t shared = a.length < b.length ? a.length : b.length;
    return (shared ? memcmp(a.data, b.data, shared) : 0)
               ?: (a.length > b.length) - (a.length < b.length);
}

int shape_order(const struct shape *a, const struct shape *b) {
    static const struct shape nothing;
    static const enum shape_part by_importance[] = {OPEN, CLOSE, MIDDLE, PREFIX, SUFFIX};
    a = a ?: &nothing;
    b = b ?: &nothing;
    int order =
        strcmp(a->generator ?: "", b->generator ?: "") ?: strcmp(a->sample ?: "", b->sample ?: "");
    for (size_t i = 0; i < SHAPE_PARTS && !order; i++)
        order = bytes_order(a->parts[by_importance[i]], b->parts[by_importance[i]]);
    return order;
}

const char *escaped(struct bytes part) {
    char *text = resize(NULL, 4 * part.length + 1, 1), *end = text;
    for (size_t i = 0; i < part.length; i++) {
        unsigned char byte = (unsigned char)part.data[i];
        if (byte == '\n' || byte == '\t' || byte == '\\')
            end = stpcpy(end, byte == '\n' ? "\\n" : byte == '\t' ? "\\t" : "\\\\");
        else
            end += sprintf(end, byte >= ' ' && byte <= '~' ? "%c" : "\\x%02X", byte);
    }
    const char *kept = lasting_text("%.*s", (int)(end - text), text);
    free(text);
    return kept;
}

const char *parse_escapes(const char *text, struct bytes *part) {
    *part = (struct bytes){lasting_copy(text, strlen(text) + 1), 0};
    for (const char *c = text; *c; c++) {
        char byte = *c;
        if (*c == '\\' && c[1] == 'x' && isxdigit((unsigned char)c[2]) &&
            isxdigit((unsigned char)c[3])) {
            byte = (char)strtol((char[]){c[2], c[3], '\0'}, NULL, 16);
            c += 3;
        } else if (*c == '\\' && c[1] && strchr("nt\\", c[1])) {
            c++;
            byte = (char)(*c == 'n' ? '\n' : *c == 't' ? '\t' : '\\');
        } else if (*c == '\\') {
            return "has a backslash that is not \\n, \\t, \\\\ or \\xHH. For one backslash, write "
                   "two";
        }
        part->data[part->length++] = byte;
    }
    return NULL;
}

void add_shape_options(struct names *words, const struct shape *shape) {
    for (size_t part = 0; part < SHAPE_PARTS; part++)
        if (shape->parts[part].length) {
            APPEND(*words, lasting_text("--%s", part_names[part]));
            APPEND(*words, escaped(shape->parts[part]));
        }
    if (shape->generator) {
        APPEND(*words, "--generate");
        APPEND(*words, shape->generator);
    }
}
