/* One run of a program at one n, as the tracer's process carries it out. That process writes the
 * input to a temporary file, runs the program under the tracer, and removes the file again. */
#ifndef RECBENCH_PROGRAM_TRACER_EXECUTION_H
#define RECBENCH_PROGRAM_TRACER_EXECUTION_H

#include "program/program.h"
#include "program/tracer/damage.h"
#include "program/tracer/tracer.h"

/* What is to be run. It only borrows what it points to. */
struct execution {
    const struct program *program;
    const char *const *environment; /* ends with NULL */
    struct run_request request;
    enum damage damage;  /* what is done to the input, if the request `tries_damage` */
    bool watches_input;  /* find out whether the program opens or reads its input */
    const char *save_as; /* if this is set, write the input to this new file, and run nothing */

    /* The input is one of the user's samples, unchanged. If it ends differently under the limit on
     * writes, the run fails with a problem that names the path and --writes. */
    bool is_sample;

    /* Either may be NULL. They are called on the caller's thread, before the program starts and
     * after it has ended, with the private folder that is its TMPDIR. A run may be made more than
     * once, each time in a fresh folder. */
    void (*fill_folder)(const char *folder, void *context);
    void (*read_folder)(const char *folder, void *context);
    void *read_folder_context; /* for both */
};

struct execution_result {
    struct tracer_report report;
    bool lacks_input;    /* the input could not be made, so the program was not run */
    bool has_read_input; /* known only if the execution `watches_input` */
    /* run_program_once sets this if the request asked for a backtrace and there are frames. It is
     * NULL otherwise. If the request `needs_no_names`, the caller must free it. Any other backtrace
     * is permanent. */
    const struct backtrace *backtrace;
};

/* The shared memory through which the tracer's process hands back its result. */
struct shared_result {
    struct execution_result result;
    struct backtrace backtrace;
};

/* The work of the tracer's process, in the form that run_in_child_process calls. It takes a struct
 * execution, and fills in a struct shared_result that starts as zeros. */
void execute_in_tracer(const void *execution, void *shared_result);

#endif
