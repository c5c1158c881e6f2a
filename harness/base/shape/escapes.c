/* Reads and writes the spelling of one part of a shape. */
#include "base/shape/escapes.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The letter after a backslash, and the byte at the same position that it stands for. */
static const char escape_letters[] = "nt\\";
static const char escaped_bytes[] = "\n\t\\";

/* The escapes in braces, apart from that of a length. */
static const char *const simple_escapes[] = {
    [PIECE_LEVEL] = "\\{i}", [PIECE_NEXT_LEVEL] = "\\{i+1}", [PIECE_WIDE_LEVEL] = "\\{i:wide}",
    [PIECE_N] = "\\{n}",     [PIECE_SPACES] = "\\{indent}",  [PIECE_TABS] = "\\{indent:tab}",
};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* ---- Reading. Each function that reads returns how many characters it took, or 0 for none. */

static size_t read_byte(const char *text, char *byte) {
    if (text[0] != '\\') {
        *byte = text[0];
        return 1;
    }
    if (text[1] == 'x' && isxdigit((unsigned char)text[2]) && isxdigit((unsigned char)text[3])) {
        char digits[] = {text[2], text[3], '\0'};
        *byte = (char)strtol(digits, NULL, 16);
        return strlen("\\xHH");
    }
    /* strchr would find a NUL too, at the end of the letters. */
    const char *letter = text[1] ? strchr(escape_letters, text[1]) : NULL;
    if (!letter)
        return 0;
    *byte = escaped_bytes[letter - escape_letters];
    return strlen("\\n");
}

static size_t read_encoding(const char *text, enum length_encoding *found) {
    for (enum length_encoding encoding = 0; encoding < LENGTH_ENCODINGS; encoding++) {
        if (starts_with(text, length_encoding_names[encoding])) {
            *found = encoding;
            return strlen(length_encoding_names[encoding]);
        }
    }
    return 0;
}

static size_t read_adjustment(const char *text, long *adjustment) {
    bool has_sign = text[0] == '+' || text[0] == '-';
    if (!has_sign || !isdigit((unsigned char)text[1]))
        return 0;
    char *end;
    *adjustment = strtol(text, &end, 10);
    if (*adjustment > LARGEST_INPUT_BYTES || *adjustment < -LARGEST_INPUT_BYTES)
        return 0;
    return (size_t)(end - text);
}

static size_t read_length_escape(const char *text, struct piece *piece) {
    if (!starts_with(text, "\\{length:"))
        return 0;
    *piece = (struct piece){.kind = PIECE_LENGTH};
    size_t taken = strlen("\\{length:");
    size_t name_length = read_encoding(text + taken, &piece->encoding);
    if (name_length == 0)
        return 0;
    taken += name_length;
    taken += read_adjustment(text + taken, &piece->adjustment);
    return text[taken] == '}' ? taken + 1 : 0;
}

static size_t read_escape_in_braces(const char *text, struct piece *piece) {
    /* The table has no entry for PIECE_BYTES, which is the only kind before PIECE_LEVEL. */
    for (enum piece_kind kind = PIECE_LEVEL; kind < COUNT_OF(simple_escapes); kind++) {
        if (starts_with(text, simple_escapes[kind])) {
            *piece = (struct piece){.kind = kind};
            return strlen(simple_escapes[kind]);
        }
    }
    return read_length_escape(text, piece);
}

/* Returns the escape in braces that the text starts with, or its start if it is long or has no end.
 */
static const char *quoted_escape(const char *text) {
    enum { MOST_QUOTED = 32 };
    int length = 0;
    bool is_closed = false;
    while (!is_closed && length < MOST_QUOTED && text[length] >= ' ' && text[length] <= '~') {
        is_closed = text[length] == '}';
        length++;
    }
    return permanent_text("%.*s", length, text);
}

/* The text starts with the escape that is not valid. */
static const char *problem_with_escape(const char *text) {
    if (starts_with(text, "\\{len")) {
        struct names encodings = {(const char **)length_encoding_names, LENGTH_ENCODINGS};
        return permanent_text("has %s, which is not an escape. Write a length as \\{length:der}, "
                              "or with a constant as \\{length:u32be+4}. The encodings are %s",
                              quoted_escape(text), names_joined(encodings, ", "));
    }
    if (starts_with(text, "\\{"))
        return permanent_text("has %s, which is not an escape. Those in braces are \\{i}, "
                              "\\{i+1}, \\{n}, \\{i:wide}, \\{indent}, \\{indent:tab} and "
                              "\\{length:ENCODING}. For one backslash, write two",
                              quoted_escape(text));
    return "has a backslash that is not \\n, \\t, \\\\, \\xHH or an escape in braces, such as "
           "\\{i}. For one backslash, write two";
}

/* Reads up to the next escape that does not stand for one byte. `bytes` must have room. */
static size_t read_bytes(const char *text, struct bytes *bytes) {
    size_t taken = 0;
    while (text[taken] != '\0') {
        size_t characters = read_byte(text + taken, &bytes->data[bytes->length]);
        if (characters == 0)
            break;
        taken += characters;
        bytes->length++;
    }
    return taken;
}

const char *parse_part(const char *spelling, struct pieces *part) {
    /* The copy only provides room, since a part never has more bytes than its spelling. */
    char *room = permanent_copy(spelling, strlen(spelling) + 1);
    const char *problem = NULL;
    *part = (struct pieces){0};
    while (*spelling != '\0' && !problem) {
        struct piece piece = {.kind = PIECE_BYTES, .bytes.data = room};
        size_t taken = read_bytes(spelling, &piece.bytes);
        room += piece.bytes.length;
        if (taken == 0)
            taken = read_escape_in_braces(spelling, &piece);
        if (taken == 0)
            problem = problem_with_escape(spelling);
        else
            APPEND(*part, piece);
        spelling += taken;
    }
    MAKE_PERMANENT(*part);
    return problem;
}

/* ---- Writing */

static void spell_bytes(struct bytes bytes, FILE *stream) {
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned char byte = (unsigned char)bytes.data[i];
        const char *special = byte ? strchr(escaped_bytes, byte) : NULL;
        if (special)
            fprintf(stream, "\\%c", escape_letters[special - escaped_bytes]);
        else if (byte >= ' ' && byte <= '~')
            fputc(byte, stream);
        else
            fprintf(stream, "\\x%02X", byte);
    }
}

static void spell_length(const struct piece *piece, FILE *stream) {
    fprintf(stream, "\\{length:%s", length_encoding_names[piece->encoding]);
    if (piece->adjustment != 0)
        fprintf(stream, "%+ld", piece->adjustment);
    fputc('}', stream);
}

const char *spelling_of_part(struct pieces part) {
    struct bytes spelling;
    FILE *stream = open_memstream(&spelling.data, &spelling.length);
    for (size_t i = 0; i < part.count; i++) {
        const struct piece *piece = &part.items[i];
        if (piece->kind == PIECE_BYTES)
            spell_bytes(piece->bytes, stream);
        else if (piece->kind == PIECE_LENGTH)
            spell_length(piece, stream);
        else
            fputs(simple_escapes[piece->kind], stream);
    }
    fclose(stream);
    return moved_to_permanent(spelling.data, spelling.length + 1);
}

const char *shape_spell_bytes(struct bytes bytes) {
    struct piece piece = {.kind = PIECE_BYTES, .bytes = bytes};
    return spelling_of_part((struct pieces){.items = &piece, .count = 1});
}

const char *shape_spell_length(enum length_encoding encoding, long adjustment) {
    struct piece piece = {.kind = PIECE_LENGTH, .encoding = encoding, .adjustment = adjustment};
    return spelling_of_part((struct pieces){.items = &piece, .count = 1});
}
