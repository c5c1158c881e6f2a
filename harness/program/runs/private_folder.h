/* The private folder of a run is the program's TMPDIR. When the run starts, it holds the input, the
 * sample's neighbours, and nothing else.
 *
 * To fill a new folder with a thousand neighbours would take far longer than the run. So one folder
 * serves one run after another: each run finds it under a new name, with the last one's changes
 * undone. The names are all of one length. */
#ifndef RECBENCH_PROGRAM_RUNS_PRIVATE_FOLDER_H
#define RECBENCH_PROGRAM_RUNS_PRIVATE_FOLDER_H

#include "program/runs/neighbours.h"
#include "program/runs/run_paths.h"

struct private_folder {
    char *path; /* for the present run */

    /* The rest is for this module's own use. */
    const char *parent;
    int descriptor;
    unsigned long runs;
    struct neighbours neighbours;
    uint64_t neighbours_key;  /* the run_paths' key from which they were listed */
    struct neighbour *hidden; /* the one whose place the last input took, or NULL */
    bool was_changed;         /* by the last run */
};

/* Creates the folder in `parent`, whose path it borrows. Returns false, with errno set, if it
 * cannot. Either way, the caller calls private_folder_close, and later removes `parent`. */
bool private_folder_open(struct private_folder *folder, const char *parent);
void private_folder_close(struct private_folder *folder);

/* Makes the folder ready for a run. If the run has an input, `*input` gets the descriptor of that
 * empty file, which the caller closes. Returns false, with errno set, if it cannot. */
bool private_folder_begin_run(struct private_folder *folder, const struct run_paths *paths,
                              int *input);

/* Removes the input. Returns false if the program has moved, removed or locked the folder itself,
 * which can then serve no other run. */
bool private_folder_end_run(struct private_folder *folder, const struct run_paths *paths);

#endif
