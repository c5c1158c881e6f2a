/* The input of a program, for any n. */
#ifndef RECBENCH_SHAPE_H
#define RECBENCH_SHAPE_H

#include "base/names.h"

struct bytes {
    char *data;
    size_t length;
};

enum shape_part { PREFIX, OPEN, MIDDLE, CLOSE, SUFFIX, SHAPE_PARTS };
extern const char *const part_names[SHAPE_PARTS];

/* It is one of three things, or nothing. */
struct shape {
    /* Prefix, n × open, middle, n × close, suffix. `data` is NULL for a part that was not given. */
    struct bytes parts[SHAPE_PARTS];
    const char *generator; /* a shell command that prints it */
    const char *sample;    /* the name of a file that overflows, and for which no nest was found */
};

bool is_a_nest(const struct shape *shape);

/* Like strcmp. NULL is the shape with nothing in it. */
int shape_order(const struct shape *a, const struct shape *b);

/* As the options take it: ASCII, with \n, \t, \\ and \xHH. */
const char *escaped(struct bytes part);

/* Undoes that, into lasting bytes. Returns what is wrong with the text, or NULL. */
const char *parse_escapes(const char *text, struct bytes *part);

/* Adds the options that make it. Parts that are empty are left out. */
void add_shape_options(struct names *words, const struct shape *shape);

#endif
