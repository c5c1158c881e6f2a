/* Writes the input of a nest, in time that is linear in its size. */
#include "base/memory.h"
#include "base/shape/sizes.h"
#include "base/utf8.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* An input may have millions of repeats, so many of them go in each write. The bytes are those of a
 * piece, and so are never empty. */
static void write_repeated(struct bytes part, unsigned long repeats, FILE *stream) {
    enum { BLOCK_BYTES = 32 << 10 };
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

static void write_indentation(char byte, unsigned long count, FILE *stream) {
    enum { BLOCK_BYTES = 4096 };
    char block[BLOCK_BYTES];
    memset(block, byte, MIN(count, sizeof block));
    while (count > 0) {
        size_t length = MIN(count, sizeof block);
        fwrite_unlocked(block, 1, length, stream);
        count -= length;
    }
}

static void write_number(enum length_encoding encoding, unsigned long number, FILE *stream) {
    struct length_field field = length_encode(encoding, number);
    fwrite_unlocked(field.bytes, 1, field.width, stream);
}

static void write_piece(struct pieces part, size_t position, struct place place, FILE *stream) {
    const struct piece *piece = &part.items[position];
    if (piece->kind == PIECE_BYTES) {
        fwrite_unlocked(piece->bytes.data, 1, piece->bytes.length, stream);
    } else if (is_indentation(piece)) {
        char byte = piece->kind == PIECE_TABS ? '\t' : ' ';
        write_indentation(byte, number_of_piece(piece, place), stream);
    } else if (piece->kind == PIECE_LENGTH) {
        place.bytes_after += size_of_pieces(part, position + 1, place);
        write_number(piece->encoding, number_of_piece(piece, place), stream);
    } else {
        write_number(LENGTH_DECIMAL, number_of_piece(piece, place), stream);
    }
}

static void write_part(struct pieces part, struct place place, FILE *stream) {
    for (size_t i = 0; i < part.count; i++)
        write_piece(part, i, place, stream);
}

static bool has_length(struct pieces part) {
    for (size_t i = 0; i < part.count; i++)
        if (part.items[i].kind == PIECE_LENGTH)
            return true;
    return false;
}

/* Returns the `bytes_after` of each open by its level, and that of the prefix as level 0. The
 * caller frees the array. It is NULL if neither part has a length field, and so needs none. No size
 * exceeds LARGEST_INPUT_BYTES, so each fits in 32 bits. */
static uint32_t *bytes_after_each_level(const struct shape *shape, unsigned long n) {
    if (!has_length(shape->parts[PREFIX]) && !has_length(shape->parts[OPEN]))
        return NULL;
    unsigned long levels = has_repeated_part(shape) ? n : 0;
    uint32_t *bytes_after = resize(NULL, levels + 1, sizeof *bytes_after);
    struct place innermost = {.n = n, .level = n + 1};
    size_t size = size_of_part(shape->parts[MIDDLE], innermost);
    for (unsigned long level = levels; level > 0; level--) {
        struct place place = {.n = n, .level = level};
        size += size_of_part(shape->parts[CLOSE], place);
        bytes_after[level] = (uint32_t)size;
        place.bytes_after = size;
        size += size_of_part(shape->parts[OPEN], place);
    }
    bytes_after[0] = (uint32_t)(size + size_of_part(shape->parts[SUFFIX], innermost));
    return bytes_after;
}

static struct place place_at(unsigned long n, unsigned long level, const uint32_t *bytes_after) {
    return (struct place){
        .n = n, .level = level, .bytes_after = bytes_after ? bytes_after[level] : 0};
}

static void write_opens(struct pieces open, unsigned long n, const uint32_t *bytes_after,
                        FILE *stream) {
    if (!is_literal(open)) {
        for (unsigned long level = 1; level <= n; level++)
            write_part(open, place_at(n, level, bytes_after), stream);
    } else if (open.count > 0) {
        write_repeated(open.items[0].bytes, n, stream);
    }
}

static void write_closes(struct pieces close, unsigned long n, FILE *stream) {
    if (!is_literal(close)) {
        for (unsigned long level = n; level > 0; level--)
            write_part(close, (struct place){.n = n, .level = level}, stream);
    } else if (close.count > 0) {
        write_repeated(close.items[0].bytes, n, stream);
    }
}

void shape_write(const struct shape *shape, unsigned long n, FILE *stream) {
    shape = or_nothing(shape);
    uint32_t *bytes_after = bytes_after_each_level(shape, n);
    struct place innermost = {.n = n, .level = n + 1};
    write_part(shape->parts[PREFIX], place_at(n, 0, bytes_after), stream);
    write_opens(shape->parts[OPEN], n, bytes_after, stream);
    write_part(shape->parts[MIDDLE], innermost, stream);
    write_closes(shape->parts[CLOSE], n, stream);
    write_part(shape->parts[SUFFIX], innermost, stream);
    free(bytes_after);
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
