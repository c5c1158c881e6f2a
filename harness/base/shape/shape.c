/* Makes, orders and prints shapes. */
#include "base/shape.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/shape/escapes.h"

#include <stdlib.h>
#include <string.h>

const char *const part_names[] = {"prefix", "open", "middle", "close", "suffix"};

/* Shapes are ordered by their parts in this order. */
static const enum shape_part by_importance[SHAPE_PARTS] = {OPEN, CLOSE, MIDDLE, PREFIX, SUFFIX};

/* ---- Making shapes */

const char *shape_check_part(const char *spelling) {
    struct pieces unused;
    return parse_part(spelling, &unused);
}

const struct shape *shape_parse(struct shape_spelling spelling) {
    struct shape shape = {.generator = spelling.generator, .sample = spelling.sample};
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++) {
        if (!spelling.parts[part])
            continue;
        shape.is_nest = true;
        parse_part(spelling.parts[part], &shape.parts[part]);
    }
    return permanent_copy(&shape, sizeof shape);
}

const struct shape *shape_of_nest(const struct literal_nest *nest) {
    struct shape shape = {0};
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++) {
        struct piece piece = {.kind = PIECE_BYTES, .bytes = nest->parts[part]};
        if (piece.bytes.data)
            shape.is_nest = true;
        if (piece.bytes.length > 0)
            shape.parts[part] = (struct pieces){permanent_copy(&piece, sizeof piece), 1};
    }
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
    return or_nothing(shape)->is_nest;
}

bool shape_makes_input(const struct shape *shape) {
    return shape_generator(shape) || shape_is_nest(shape);
}

bool shape_depends_on_n(const struct shape *shape) {
    shape = or_nothing(shape);
    if (shape->generator)
        return strstr(shape->generator, "{n}") != NULL;
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++)
        for (size_t i = 0; i < shape->parts[part].count; i++)
            if (follows_n(&shape->parts[part].items[i], part))
                return true;
    return has_repeated_part(shape);
}

/* ---- Order */

static int bytes_order(struct bytes a, struct bytes b) {
    size_t shared = a.length < b.length ? a.length : b.length;
    /* An absent part has NULL for its data, which memcmp must not be given. */
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : count_order(a.length, b.length);
}

static int piece_order(const struct piece *a, const struct piece *b) {
    if (a->kind != b->kind)
        return count_order(a->kind, b->kind);
    if (a->encoding != b->encoding)
        return count_order(a->encoding, b->encoding);
    if (a->adjustment != b->adjustment)
        return a->adjustment < b->adjustment ? -1 : 1;
    return bytes_order(a->bytes, b->bytes);
}

static int part_order(struct pieces a, struct pieces b) {
    for (size_t i = 0; i < a.count && i < b.count; i++) {
        int order = piece_order(&a.items[i], &b.items[i]);
        if (order != 0)
            return order;
    }
    return count_order(a.count, b.count);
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
    for (size_t i = 0; i < COUNT_OF(by_importance) && order == 0; i++)
        order = part_order(a->parts[by_importance[i]], b->parts[by_importance[i]]);
    return order;
}

/* ---- Printing */

struct shape_spelling shape_spelling_of(const struct shape *shape) {
    struct shape_spelling spelling = {.generator = shape_generator(shape),
                                      .sample = shape_sample(shape)};
    if (shape_is_nest(shape))
        for (enum shape_part part = 0; part < SHAPE_PARTS; part++)
            spelling.parts[part] = spelling_of_part(shape->parts[part]);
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

/* An escape in braces is never cut, and counts as one byte. */
static const char *label_cut_at(struct pieces part, size_t room) {
    if (part.count == 0)
        return "";
    struct pieces shown = {0};
    bool is_cut = false;
    while (shown.count < part.count && room > 0) {
        struct piece piece = part.items[shown.count];
        is_cut = piece.bytes.length > room;
        if (is_cut)
            piece.bytes.length = room;
        room -= piece.kind == PIECE_BYTES ? piece.bytes.length : 1;
        APPEND(shown, piece);
    }
    const char *ellipsis = is_cut || shown.count < part.count ? ".." : "";
    const char *label = permanent_text("'%s'%s", spelling_of_part(shown), ellipsis);
    free(shown.items);
    return label;
}

const char *shape_part_label(const struct shape *shape, enum shape_part part) {
    enum { SHOWN_BYTES = 28, SHOWN_BYTES_WITH_NO_CLOSE = 48 };
    shape = or_nothing(shape);
    if (part == OPEN && !has_repeated_part(shape))
        return label_cut_at(shape->parts[MIDDLE], SHOWN_BYTES_WITH_NO_CLOSE);
    return label_cut_at(shape->parts[part], SHOWN_BYTES);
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
