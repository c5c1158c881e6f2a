/* A program, and how to run it. recbench neither rebuilds nor changes the program, and passes its
 * arguments to it directly, with no shell. */
#ifndef RECBENCH_PROGRAM_PROGRAM_H
#define RECBENCH_PROGRAM_PROGRAM_H

#include "base/names.h"
#include "depth/subject.h"

/* This struct only borrows what it points to. */
struct program {
    struct case_name name;
    struct names command; /* with the placeholders {n} and {input} still in it */
    const struct shape *input;
    struct names refusals;    /* texts by which it says that it has met its depth limit */
    int exit_code;            /* the one that means "completed" */
    const char *folder;       /* where it runs, or NULL for the current folder */
    const char *input_folder; /* the same for the generator of its input */
    bool has_no_n;            /* it is run once, as it is, with recbench's own standard input */

    /* The path of a sample, or NULL. {input} gets that file's name, and the files that lie beside
     * it can be read beside {input}. A relative path starts from `input_folder`. */
    const char *input_like;

    /* If this is set, the program can change no file outside its run's private folder, /dev and the
     * paths in `writes`. A relative path starts from `folder`, and "/" turns the rule off. */
    bool limits_writes;
    struct names writes;

    /* If this is set, a run that completes must print what it returns, as its only line. It returns
     * NULL if it cannot tell the value. */
    const char *(*right_value)(const void *context, unsigned long n);
    const void *value_context;
};

/* Returns recbench's own environment, with the options of Node and of the sanitizers adjusted. The
 * list ends with NULL, and the caller frees it with names_free. */
struct names environment_for_programs(void);

/* How often a placeholder occurs in all the arguments together. */
size_t count_in_command(const struct program *program, const char *placeholder);

/* Whether n changes either the arguments or the input. */
bool depends_on_n(const struct program *program);

/* Whether an argument has {input} in it. Otherwise any input goes to standard input. */
bool takes_input_as_file(const struct program *program);

/* Returns `input_like`, or NULL if that gives the program's input no name and no neighbours.
 * Neither standard input nor a sample that came through a pipe has those. */
const char *sample_that_names_input(const struct program *program);

#endif
