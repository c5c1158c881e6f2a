/* What one run of a program at one n is asked to do, and what it showed. */
#ifndef RECBENCH_PROGRAM_EXECUTION_H
#define RECBENCH_PROGRAM_EXECUTION_H

#include "base/text.h"
#include "program/program.h"
#include "program/tracer/damage.h"

#include <stdlib.h>

/* What is to be run. It only borrows what it points to. */
struct execution {
    const struct program *program;
    const char *const *environment; /* ends with NULL */
    struct run_request request;
    enum damage damage;  /* what is done to the input, if the request `tries_damage` */
    bool watches_input;  /* find out whether the program opens or reads its input */
    const char *save_as; /* if this is set, write the input to this new file, and run nothing */

    /* A failure of this run may become part of a verdict, so no other run may have caused it. */
    bool decides_a_verdict;
    /* Such a failure is expected. The run is made on its own at once, and not twice. */
    bool is_likely_to_fail;

    /* The input is one of the user's samples, unchanged. If the limit on writes denies it
     * any, the run fails with a problem that names the path and --writes. */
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

/* Releases the result of a run that has been replaced by another. */
static inline void discard_result(const struct execution *execution,
                                  const struct execution_result *result) {
    if (execution->request.needs_no_names)
        free((void *)result->backtrace);
}

/* The little of a report that says how a run ended. */
struct brief_ending {
    enum tracer_ending ending;
    int exit_code;
    bool printed_refusal;
    const struct runtime *runtime;
};

static inline struct brief_ending brief_ending_of(const struct tracer_report *report) {
    return (struct brief_ending){.ending = report->ending,
                                 .exit_code = report->exit_code,
                                 .printed_refusal = report->printed.refusal[0] != '\0',
                                 .runtime = report->printed.runtime};
}

/* Whether two runs on the same input ended in the same way. */
static inline bool ended_alike(struct brief_ending a, struct brief_ending b) {
    return a.ending == b.ending && a.exit_code == b.exit_code &&
           a.printed_refusal == b.printed_refusal && a.runtime == b.runtime;
}

#endif
