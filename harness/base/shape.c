/* Parses, orders, prints and writes out shapes. No other file sees inside struct shape. */
#include "base/shape.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct shape {
    struct literal_nest nest; /* `data` is NULL for a part that was not given */
    const char *generator, *sample;
};

const char *const part_names[] = {"prefix", "open", "middle", "close", "suffix"};

/* Lets every function take NULL as the shape that has no parts. */
static const struct shape *or_nothing(const struct shape *shape) {
    static const struct shape nothing;
    return shape ? shape : &nothing;
}

static struct bytes part_of(const struct shape *shape, enum shape_part part) {
    return or_nothing(shape)->nest.parts[part];
}

/* ---- Escapes */

/* The letter after a backslash, and the byte at the same position that it stands for. */
static const char escape_letters[] = "nt\\";
static const char escaped_bytes[] = "\n\t\\";

/* Reads the byte that the text starts with. Returns how many characters spell it, or 0 if they are
 * not a valid escape. */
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
    const char *letter = text[1] ? strchr(escape_letters, text[1]) : NULL;
    if (!letter)
        return 0;
    *byte = escaped_bytes[letter - escape_letters];
    return strlen("\\n");
}

/* The part gets permanent bytes. Returns false if it stopped at an escape that is not valid. */
static bool parse_part(const char *spelling, struct bytes *part) {
    /* The copy only provides room, since a part is never longer than its spelling. */
    *part = (struct bytes){.data = permanent_copy(spelling, strlen(spelling) + 1), .length = 0};
    while (*spelling) {
        size_t characters = read_byte(spelling, &part->data[part->length]);
        if (!characters)
            return false;
        spelling += characters;
        part->length++;
    }
    return true;
}

/* Undoes parse_part, and returns a permanent text. */
static const char *spelling_of_part(struct bytes part) {
    char *spelling = resize(NULL, strlen("\\xHH") * part.length + 1, 1);
    char *end = spelling;
    for (size_t i = 0; i < part.length; i++) {
        unsigned char byte = (unsigned char)part.data[i];
        const char *special = byte ? strchr(escaped_bytes, byte) : NULL;
        if (special)
            end += sprintf(end, "\\%c", escape_letters[special - escaped_bytes]);
        else if (byte >= ' ' && byte <= '~')
            end += sprintf(end, "%c", byte);
        else
            end += sprintf(end, "\\x%02X", byte);
    }
    *end = '\0';
    return moved_to_permanent(spelling, strlen(spelling) + 1);
}

/* ---- Making shapes */

const char *shape_check_part(const char *spelling) {
    struct bytes unused;
    if (parse_part(spelling, &unused))
        return NULL;
    return "has a backslash that is not \\n, \\t, \\\\ or \\xHH. For one backslash, write two";
}

const struct shape *shape_parse(struct shape_spelling spelling) {
    struct shape shape = {.generator = spelling.generator, .sample = spelling.sample};
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++)
        if (spelling.parts[part])
            parse_part(spelling.parts[part], &shape.nest.parts[part]);
    return permanent_copy(&shape, sizeof shape);
}

const struct shape *shape_of_nest(const struct literal_nest *nest) {
    struct shape shape = {.nest = *nest};
    return permanent_copy(&shape, sizeof shape);
}

/* ---- Facts */

const char *shape_generator(const struct shape *shape) {
    return or_nothing(shape)->generator;
}

const char *shape_sample(const struct shape *shape) {
    return or_nothing(shape)->sample;
}

bool shape_is_nest(const struct shape *shape) {
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++)
        if (part_of(shape, part).data)
            return true;
    return false;
}

bool shape_makes_input(const struct shape *shape) {
    return shape_generator(shape) || shape_is_nest(shape);
}

static size_t bytes_per_level(const struct shape *shape) {
    return part_of(shape, OPEN).length + part_of(shape, CLOSE).length;
}

bool shape_depends_on_n(const struct shape *shape) {
    if (shape_generator(shape))
        return strstr(shape_generator(shape), "{n}") != NULL;
    return bytes_per_level(shape) > 0;
}

unsigned long shape_largest_n(const struct shape *shape, size_t most_bytes) {
    if (!bytes_per_level(shape))
        return LARGEST_N;
    size_t fixed_bytes = part_of(shape, PREFIX).length + part_of(shape, MIDDLE).length +
                         part_of(shape, SUFFIX).length;
    if (fixed_bytes > most_bytes)
        return 0;
    return (most_bytes - fixed_bytes) / bytes_per_level(shape);
}

static int bytes_order(struct bytes a, struct bytes b) {
    size_t shared = a.length < b.length ? a.length : b.length;
    /* An absent part has NULL for its data, which memcmp must not be given. */
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : count_order(a.length, b.length);
}

int literal_nest_order(const struct literal_nest *a, const struct literal_nest *b) {
    static const enum shape_part by_importance[] = {OPEN, CLOSE, MIDDLE, PREFIX, SUFFIX};
    for (size_t i = 0; i < COUNT_OF(by_importance); i++) {
        enum shape_part part = by_importance[i];
        int order = bytes_order(a->parts[part], b->parts[part]);
        if (order != 0)
            return order;
    }
    return 0;
}

/* NULL is ordered as an empty text. */
static int text_order(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "");
}

int shape_order(const struct shape *a, const struct shape *b) {
    a = or_nothing(a);
    b = or_nothing(b);
    int order = text_order(a->generator, b->generator);
    if (order == 0)
        order = text_order(a->sample, b->sample);
    if (order == 0)
        order = literal_nest_order(&a->nest, &b->nest);
    return order;
}

/* ---- Printing */

struct shape_spelling shape_spelling_of(const struct shape *shape) {
    struct shape_spelling spelling = {.generator = shape_generator(shape),
                                      .sample = shape_sample(shape)};
    if (shape_is_nest(shape))
        for (enum shape_part part = 0; part < SHAPE_PARTS; part++)
            spelling.parts[part] = spelling_of_part(part_of(shape, part));
    return spelling;
}

void shape_add_options(const struct shape *shape, struct names *words) {
    struct shape_spelling spelling = shape_spelling_of(shape);
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++)
        if (spelling.parts[part] && *spelling.parts[part]) {
            APPEND(*words, permanent_text("--%s", part_names[part]));
            APPEND(*words, spelling.parts[part]);
        }
    if (spelling.generator) {
        APPEND(*words, "--generate");
        APPEND(*words, spelling.generator);
    }
}

const char *shape_part_label(const struct shape *shape, enum shape_part part) {
    enum { SHOWN_BYTES = 28 };
    struct bytes shown = part_of(shape, part);
    if (!shown.length)
        return "";
    bool is_cut = shown.length > SHOWN_BYTES;
    if (is_cut)
        shown.length = SHOWN_BYTES;
    return permanent_text("'%s'%s", spelling_of_part(shown), is_cut ? ".." : "");
}

static const char *nest_label(const struct shape *shape) {
    const char *open = shape_part_label(shape, OPEN);
    const char *close = shape_part_label(shape, CLOSE);
    if (*open == '\0')
        open = "''";
    if (*close == '\0')
        return open;
    return permanent_text("%s %s", open, close);
}

const char *shape_label(const struct shape *shape) {
    enum { SHOWN_BYTES = 40 };
    if (shape_is_nest(shape))
        return nest_label(shape);
    if (shape_generator(shape))
        return permanent_text("<%.*s>", SHOWN_BYTES, shape_generator(shape));
    if (shape_sample(shape))
        return permanent_text("<%.*s>", SHOWN_BYTES, shape_sample(shape));
    return "";
}

/* ---- Writing the input */

/* An input may have millions of repeats, so many of them go in each write. */
static void write_repeated(struct bytes part, unsigned long repeats, FILE *stream) {
    enum { BLOCK_BYTES = 32 << 10 };
    if (!part.length)
        return;
    size_t per_block = BLOCK_BYTES / part.length + 1;
    if (per_block > repeats)
        per_block = repeats;
    char *block = resize(NULL, per_block, part.length);
    for (size_t i = 0; i < per_block; i++)
        memcpy(block + i * part.length, part.data, part.length);

    while (repeats > 0) {
        size_t count = repeats < per_block ? repeats : per_block;
        fwrite(block, part.length, count, stream);
        repeats -= count;
    }
    free(block);
}

void shape_write(const struct shape *shape, unsigned long n, FILE *stream) {
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++) {
        bool is_repeated = part == OPEN || part == CLOSE;
        write_repeated(part_of(shape, part), is_repeated ? n : 1, stream);
    }
}

const char *shape_preview(const struct shape *shape, unsigned long n) {
    enum { SHOWN_BYTES = 120 };
    struct bytes input;
    FILE *stream = open_memstream(&input.data, &input.length);
    shape_write(shape, n, stream);
    fclose(stream);

    /* A NUL would end the text early. */
    for (size_t i = 0; i < input.length; i++)
        if (!input.data[i])
            input.data[i] = ' ';
    make_printable(input.data);
    bool is_cut = strlen(input.data) > SHOWN_BYTES;
    const char *preview = permanent_text("%.*s%s", SHOWN_BYTES, input.data, is_cut ? "..." : "");
    free(input.data);
    return preview;
}
