/* Works out what a program's --input-like and --writes mean on the disk, at the time of a run. */
#ifndef RECBENCH_PROGRAM_RUNS_RUN_PATHS_H
#define RECBENCH_PROGRAM_RUNS_RUN_PATHS_H

#include "program/program.h"

/* Every path is absolute, and has no symbolic link in it. */
struct run_paths {
    const char *input_name; /* the input's file name, or NULL if there is no input */
    char *sample_folder;    /* whose files are to lie beside the input, or NULL */

    bool limits_writes;
    /* All that the program can change outside its private folder. With no limit, that is "/". The
     * paths need not exist. */
    struct names writable;

    /* It is equal for two runs that are shown the same neighbours, and 0 if there are none. */
    uint64_t neighbours_key;
};

/* The result borrows from the program, and the caller releases it with run_paths_free. */
struct run_paths run_paths_of(const struct program *program);
void run_paths_free(struct run_paths *paths);

#endif
