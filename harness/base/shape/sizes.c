/* The size of a shape's input, the largest n at which it can be made, and its deepest point. */
#include "base/shape/sizes.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"

#include <sys/param.h>

/* A size stops rising here, so that no sum of sizes can wrap around. */
enum { TOO_LARGE = LARGEST_INPUT_BYTES + 1 };

/* With this added, every level that fits in an input has a number of nine digits. */
enum { FIRST_WIDE_NUMBER = 100000000 };

/* What is wrong with the length fields that have been sized so far. */
struct length_faults {
    const struct piece *too_large; /* a field whose value does not fit its encoding, or NULL */
    const struct piece *negative;  /* one whose constant takes it below zero, or NULL */
};

/* ---- One part */

static bool is_negative_length(const struct piece *piece, struct place place) {
    return (long)place.bytes_after + piece->adjustment < 0;
}

unsigned long number_of_piece(const struct piece *piece, struct place place) {
    if (piece->kind == PIECE_N)
        return place.n;
    if (piece->kind == PIECE_NEXT_LEVEL)
        return place.level + 1;
    if (piece->kind == PIECE_WIDE_LEVEL)
        return FIRST_WIDE_NUMBER + place.level;
    if (piece->kind == PIECE_LEVEL || is_indentation(piece))
        return place.level;
    /* Bytes stand for no number, so what remains is a length field. */
    if (is_negative_length(piece, place))
        return 0;
    return (unsigned long)((long)place.bytes_after + piece->adjustment);
}

static size_t size_of_piece(const struct piece *piece, struct place place,
                            struct length_faults *faults) {
    if (piece->kind == PIECE_BYTES)
        return piece->bytes.length;
    unsigned long number = number_of_piece(piece, place);
    if (is_indentation(piece))
        return MIN(number, TOO_LARGE);
    bool is_decimal_number = piece->kind != PIECE_LENGTH;
    if (is_decimal_number)
        return length_encode(LENGTH_DECIMAL, number).width;

    if (is_negative_length(piece, place))
        faults->negative = piece;
    if (!length_fits(piece->encoding, number))
        faults->too_large = piece;
    return length_encode(piece->encoding, number).width;
}

/* Works like size_of_pieces, and also notes in `faults` any length that cannot be written. */
static size_t checked_size(struct pieces part, size_t first, struct place place,
                           struct length_faults *faults) {
    size_t size = 0;
    for (size_t end = part.count; end > first; end--) {
        size_t piece_size = size_of_piece(&part.items[end - 1], place, faults);
        size += piece_size;
        place.bytes_after += piece_size;
    }
    return size;
}

size_t size_of_pieces(struct pieces part, size_t first, struct place place) {
    struct length_faults unused = {0};
    return checked_size(part, first, place, &unused);
}

/* ---- The whole input */

struct layout {
    size_t parts[SHAPE_PARTS]; /* for the open and the close, the size of all n copies */
    struct length_faults faults;
};

struct level_size {
    size_t open, close;
};

/* The place's `bytes_after` is the size of all that lies inside the level. */
static struct level_size size_of_level(const struct shape *shape, struct place place,
                                       struct length_faults *faults) {
    struct place of_close = {.n = place.n, .level = place.level};
    struct level_size size = {.close = checked_size(shape->parts[CLOSE], 0, of_close, faults)};
    place.bytes_after += size.close;
    size.open = checked_size(shape->parts[OPEN], 0, place, faults);
    return size;
}

static size_t count_indentations(struct pieces part) {
    size_t count = 0;
    for (size_t i = 0; i < part.count; i++)
        if (is_indentation(&part.items[i]))
            count++;
    return count;
}

/* Each level has this many bytes of indentation more than the one outside it. */
static size_t indentation_step(const struct shape *shape) {
    return count_indentations(shape->parts[OPEN]) + count_indentations(shape->parts[CLOSE]);
}

/* The sum of `count` sizes, each of which is `step` less than the one before. */
static size_t sum_of_series(size_t first, size_t step, unsigned long count) {
    return count * first - step * count * (count - 1) / 2;
}

/* Whether the numbers from `low` to `high` + 1 all have as many digits. The last of them counts
 * because a level may hold \{i+1}. */
static bool have_equal_digits(unsigned long low, unsigned long high) {
    size_t low_digits = length_encode(LENGTH_DECIMAL, low).width;
    return low_digits == length_encode(LENGTH_DECIMAL, high + 1).width;
}

/* Returns how many levels, from this one outwards, are known to have this one's size, apart from
 * their indentation. An input may have a hundred million levels, so they are not sized one by one.
 * Among levels whose numbers are as long, only a length field can change that size, and only
 * upwards. So if two of them have one size, all those between have it too. */
static unsigned long count_equal_levels(const struct shape *shape, struct place place,
                                        size_t level_bytes) {
    size_t step = indentation_step(shape);
    unsigned long count = 1;
    while (2 * count <= place.level && count * level_bytes < TOO_LARGE) {
        unsigned long further = 2 * count - 1;
        struct place outer = {.n = place.n, .level = place.level - further};
        outer.bytes_after = place.bytes_after + sum_of_series(level_bytes, step, further);
        struct length_faults faults = {0};
        struct level_size size = size_of_level(shape, outer, &faults);
        bool is_equal = size.open + size.close == level_bytes - step * further;
        if (!is_equal || faults.too_large || !have_equal_digits(outer.level, place.level))
            break;
        count *= 2;
    }
    return count;
}

static size_t total_size(const struct layout *layout) {
    size_t total = 0;
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++)
        total += layout->parts[part];
    return total;
}

/* Stops early once the input is too large, or a length does not fit. */
static void add_levels(const struct shape *shape, unsigned long n, struct layout *layout) {
    unsigned long level = n;
    while (level > 0 && total_size(layout) < TOO_LARGE && !layout->faults.too_large) {
        struct place place = {.n = n, .level = level, .bytes_after = total_size(layout)};
        struct level_size size = size_of_level(shape, place, &layout->faults);
        unsigned long count = count_equal_levels(shape, place, size.open + size.close);
        layout->parts[OPEN] +=
            sum_of_series(size.open, count_indentations(shape->parts[OPEN]), count);
        layout->parts[CLOSE] +=
            sum_of_series(size.close, count_indentations(shape->parts[CLOSE]), count);
        level -= count;
    }
}

static struct layout layout_of(const struct shape *shape, unsigned long n) {
    struct layout layout = {0};
    struct place innermost = {.n = n, .level = n + 1};
    layout.parts[MIDDLE] = checked_size(shape->parts[MIDDLE], 0, innermost, &layout.faults);
    if (has_repeated_part(shape))
        add_levels(shape, n, &layout);
    layout.parts[SUFFIX] = checked_size(shape->parts[SUFFIX], 0, innermost, &layout.faults);
    struct place outermost = {.n = n, .level = 0, .bytes_after = total_size(&layout)};
    layout.parts[PREFIX] = checked_size(shape->parts[PREFIX], 0, outermost, &layout.faults);
    return layout;
}

/* ---- Limits on n */

static bool is_small_enough(const struct shape *shape, unsigned long n, size_t most_bytes) {
    struct layout layout = layout_of(shape, n);
    return total_size(&layout) <= most_bytes && !layout.faults.too_large;
}

unsigned long shape_lower_n_to_fit(const struct shape *shape, unsigned long n, size_t most_bytes) {
    shape = or_nothing(shape);
    most_bytes = MIN(most_bytes, LARGEST_INPUT_BYTES);
    if (is_small_enough(shape, n, most_bytes))
        return n;
    /* Doubling first keeps the bisection near the answer, where a layout is quick to work out. */
    unsigned long fits = 0;
    unsigned long too_large = 1;
    while (too_large < n && is_small_enough(shape, too_large, most_bytes)) {
        fits = too_large;
        too_large = MIN(2 * too_large, n);
    }
    while (too_large - fits > 1) {
        unsigned long between = fits + (too_large - fits) / 2;
        if (is_small_enough(shape, between, most_bytes))
            fits = between;
        else
            too_large = between;
    }
    return fits;
}

unsigned long shape_largest_n(const struct shape *shape, size_t most_bytes) {
    return shape_lower_n_to_fit(shape, LARGEST_N, most_bytes);
}

const char *shape_size_problem(const struct shape *shape, unsigned long n) {
    struct layout layout = layout_of(or_nothing(shape), n);
    const struct piece *too_large = layout.faults.too_large;
    const struct piece *negative = layout.faults.negative;
    if (too_large)
        return permanent_text("a length would be too large for %s",
                              length_encoding_names[too_large->encoding]);
    if (total_size(&layout) > LARGEST_INPUT_BYTES)
        return permanent_text("the input would exceed the limit of %s",
                              size_text(LARGEST_INPUT_BYTES));
    if (negative)
        return permanent_text("%s would be below zero",
                              shape_spell_length(negative->encoding, negative->adjustment));
    return NULL;
}

const char *shape_ceiling_cause(const struct shape *shape) {
    shape = or_nothing(shape);
    unsigned long largest_n = shape_largest_n(shape, LARGEST_INPUT_BYTES);
    if (largest_n == LARGEST_N)
        return NULL;
    bool is_indented = indentation_step(shape) > 0;
    if (!is_indented && !layout_of(shape, largest_n + 1).faults.too_large)
        return NULL;
    return shape_size_problem(shape, largest_n + 1);
}

/* ---- The deepest point */

/* Returns the position in the part of the piece at which the input is deepest, or NONE. */
static size_t deepest_piece(const struct shape *shape, enum shape_part part) {
    struct pieces pieces = shape->parts[part];
    if (!has_repeated_part(shape)) {
        for (size_t i = 0; i < pieces.count; i++)
            if (follows_n(&pieces.items[i], part))
                return i;
        return NONE;
    }
    if (part != MIDDLE)
        return NONE;
    /* Damage to the indentation would move the line to a shallow level, where it is noticed. */
    size_t position = 0;
    while (position < pieces.count && is_indentation(&pieces.items[position]))
        position++;
    return position;
}

static bool has_only_literal_parts(const struct shape *shape) {
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++)
        if (!is_literal(shape->parts[part]))
            return false;
    return true;
}

size_t shape_deepest_point(const struct shape *shape, unsigned long n) {
    shape = or_nothing(shape);
    if (has_only_literal_parts(shape))
        return NONE;
    struct layout layout = layout_of(shape, n);
    size_t end_of_part = 0;
    for (enum shape_part part = 0; part < SHAPE_PARTS; part++) {
        end_of_part += layout.parts[part];
        size_t position = deepest_piece(shape, part);
        if (position == NONE)
            continue;
        struct place place = {.n = n, .level = n + 1};
        if (part == PREFIX)
            place = (struct place){.n = n, .bytes_after = total_size(&layout) - end_of_part};
        return end_of_part - size_of_pieces(shape->parts[part], position, place);
    }
    return NONE;
}
