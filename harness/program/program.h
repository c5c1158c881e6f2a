/* A program, and how to run it. It is neither rebuilt nor changed, and its arguments meet no shell.
 */
#ifndef RECBENCH_PROGRAM_PROGRAM_H
#define RECBENCH_PROGRAM_PROGRAM_H

#include "base/names.h"
#include "depth/subject.h"

struct program {
    struct case_name name;
    struct names command; /* with {n} and {input} still in it */
    const struct shape *input;
    struct names refusals;             /* texts by which it says that it has met its limit */
    int exit_code;                     /* the one that means "completed" */
    const char *folder, *input_folder; /* where it and its generator run; NULL for here */
    bool has_no_n; /* it is run once, as it is, with recbench's own standard input */
    /* If this is set, a run that completes must print what it returns, as its only line. */
    const char *(*right_value)(const void *context, unsigned long n);
    const void *value_context;
};

/* This process's own, with what makes a sanitizer's report a crash. It ends with NULL. */
struct names environment_for_programs(void);

size_t count_in_command(const struct program *program, const char *placeholder);
bool depends_on_n(const struct program *program);

/* Whether an argument has {input} in it. */
bool takes_input_as_file(const struct program *program);

#endif
