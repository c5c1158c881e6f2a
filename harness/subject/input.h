/* The input of a program at n: a nest of brackets, or what a command prints. */
#ifndef RECBENCH_INPUT_H
#define RECBENCH_INPUT_H

#include "model/text.h"
#include "platform/files.h"
#include "platform/tracer/tracer.h"

enum { LARGEST_INPUT_BYTES = 256 << 20 };

enum nest_part { NEST_PREFIX, NEST_OPEN, NEST_MIDDLE, NEST_CLOSE, NEST_SUFFIX, NEST_PARTS };

struct input {
    struct bytes nest[NEST_PARTS]; /* `data` is NULL for a part that was not given */
    const char *generator;         /* a shell command, or NULL */
};

bool has_input(const struct input *input);
bool input_depends_on_n(const struct input *input);

/* The largest n whose nest is within LARGEST_INPUT_BYTES. */
unsigned long largest_n_of(const struct input *input);

/* Replaces every `placeholder` in the text. The caller frees the result. */
char *with_replaced(const char *text, const char *placeholder, const char *value);

/* Writes the input to a file, in the tracer's process. Returns false if it cannot. The report then
 * has the `problem`, unless it was cancelled. */
bool input_write(const struct input *input, unsigned long n, struct limits limits, int file,
                 struct trace_report *report);

enum damage { DAMAGE_NONE, DAMAGE_JUNK, DAMAGE_BLANKS };

/* Damages the input that the file holds, keeping its length. That is done at its deepest point,
 * which is where the input for n + 1 first differs. `left_out` gets the bytes in which a program's
 * output may differ without its having noticed: digits, and whatever it could echo. */
bool input_damage(const struct input *input, const struct probe *probe, enum damage damage,
                  int file, bool *left_out, struct trace_report *report);

/* A nest for a small n, printable and cut short. It is empty for any other input. */
struct text input_text(const struct input *input, unsigned long n);

#endif
