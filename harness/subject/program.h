/* A program as a subject. It is neither rebuilt nor changed, and its arguments meet no shell. */
#ifndef RECBENCH_PROGRAM_H
#define RECBENCH_PROGRAM_H

#include "model/names.h"
#include "model/subject.h"
#include "subject/input.h"

struct program {
    struct case_name name;
    struct names command; /* with {n} and {input} still in it */
    struct input input;
    struct names refusals; /* texts by which it says that it has met its limit */
    int exit_code;         /* the one that means "completed" */
    /* If this is set, a run that completes must print what it returns, as its only line. */
    const char *(*right_value)(const void *context, unsigned long n);
    const void *value_context;
};

/* Returns the problem, with the program's own stderr, unless it can be measured: it must exist,
 * depend on n, and read its input. The subject borrows `program`. */
const char *program_open(const struct program *program, struct limits limits,
                         struct subject **subject);

/* Whether an argument has {input} in it. */
bool takes_input_as_file(const struct program *program);

/* Writes the input for n to a file that must not exist yet. Returns a problem, or NULL. */
const char *program_save_input(const struct program *program, unsigned long n, struct limits limits,
                               const char *path);

#endif
