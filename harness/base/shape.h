/* A shape says what a program's input is for any n. It is one of these:
 *
 *   - a nest: the prefix, n times the open, the middle, n times the close, and the suffix;
 *   - a generator: a shell command that prints the input;
 *   - a sample: the name of a file that overflows, and for which no nest was found;
 *   - nothing, for a program that gets n in its arguments.
 *
 * The parts of a nest may change from level to level, through the escapes in braces that
 * docs/checker/reference.md lists. Levels count from 1, outermost first. The prefix is level 0, and
 * the middle and the suffix are level n + 1. With the open `v\{i}=v\{i+1};` and the middle
 * `v\{i}=0;`, the input for n = 2 is `v1=v2;v2=v3;v3=0;`.
 *
 * Only the folder shape/ knows how a shape is held. Shapes are permanent and never
 * change. Every function takes NULL as the shape that is nothing. */
#ifndef RECBENCH_BASE_SHAPE_H
#define RECBENCH_BASE_SHAPE_H

#include "base/bytes.h"
#include "base/length_field.h"
#include "base/names.h"

#include <stdio.h>

struct shape;

enum shape_part { PREFIX, OPEN, MIDDLE, CLOSE, SUFFIX, SHAPE_PARTS };

/* The names of the parts, in options and in stored results. */
extern const char *const part_names[SHAPE_PARTS];

/* No program is given a larger input than this. */
enum { LARGEST_INPUT_BYTES = 256 << 20 };

/* ---- As text */

/* A shape as the options and the stored results spell it. What it does not have is NULL. */
struct shape_spelling {
    const char *parts[SHAPE_PARTS]; /* with escapes such as \n, \xHH and \{i} */
    const char *generator, *sample;
};

/* Returns what is wrong with the spelling of one part, or NULL. */
const char *shape_check_part(const char *spelling);

/* Check the parts first: one that is wrong is read only as far as its mistake. */
const struct shape *shape_parse(struct shape_spelling spelling);

/* Undoes shape_parse. A nest gets all five parts, even the empty ones. */
struct shape_spelling shape_spelling_of(const struct shape *shape);

/* These spell a piece of a part, as permanent text. Pieces can be joined as they are. */
const char *shape_spell_bytes(struct bytes bytes);
const char *shape_spell_length(enum length_encoding encoding, long adjustment);

/* Adds the options that make the shape. Parts that are empty are left out. */
void shape_add_options(const struct shape *shape, struct names *words);

/* Returns one part for a table, in quotes and cut short. An empty part gives an empty text. A nest
 * that repeats nothing is one small input, so its middle is shown in place of its open. */
const char *shape_part_label(const struct shape *shape, enum shape_part part);

/* Returns enough of the shape to tell it from others, such as '(' ')'. The shape that is nothing
 * gives an empty text. */
const char *shape_label(const struct shape *shape);

/* ---- From pieces of a sample */

/* Five parts in which every byte stands for itself. */
struct literal_nest {
    struct bytes parts[SHAPE_PARTS];
};

/* The shape borrows the bytes of the parts. */
const struct shape *shape_of_nest(const struct literal_nest *nest);

/* ---- Facts */

/* This orders as strcmp does. Stored results are sorted in this order. */
int shape_order(const struct shape *a, const struct shape *b);

/* Both return NULL for a shape of another kind. */
const char *shape_generator(const struct shape *shape);
const char *shape_sample(const struct shape *shape);

bool shape_is_nest(const struct shape *shape);
/* Whether it is a nest or a generator. A sample is only named, and cannot be made for an n. */
bool shape_makes_input(const struct shape *shape);
bool shape_depends_on_n(const struct shape *shape);

/* ---- Sizes. Only a nest knows its size, so any other shape fits at every n. */

/* Returns the largest n whose input has at most this many bytes, and whose lengths all fit their
 * encodings. The second goes no higher than `n`, and is quick if that one fits. */
unsigned long shape_largest_n(const struct shape *shape, size_t most_bytes);
unsigned long shape_lower_n_to_fit(const struct shape *shape, unsigned long n, size_t most_bytes);

/* Says why the input for n cannot be made, such as "a length would be too large for u16be", or
 * returns NULL. */
const char *shape_size_problem(const struct shape *shape, unsigned long n);

/* Some shapes end at a low n however short their parts are: indentation grows with the square of n,
 * and a length outgrows 16 bits. For those this says why the n after the largest cannot be made.
 * For all others it returns NULL. */
const char *shape_ceiling_cause(const struct shape *shape);

/* ---- The input of a nest. For other shapes it is empty. */

/* Writes the input for an n that has no size problem. The caller checks the stream for errors. */
void shape_write(const struct shape *shape, unsigned long n, FILE *stream);

/* For a nest with an escape in braces, returns the offset at which its input for n is deepest. That
 * is the start of the middle, past any indentation; or if nothing is repeated, the first escape
 * that depends on n. Returns NONE for any other shape. */
size_t shape_deepest_point(const struct shape *shape, unsigned long n);

/* Returns the start of the input for a small n, as a text that is safe to print on one line. */
const char *shape_preview(const struct shape *shape, unsigned long n);

#endif
