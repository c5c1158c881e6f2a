/* Reads what a program writes as it comes, so that a flood costs no memory. */
#ifndef RECBENCH_PROGRAM_TRACER_OUTPUT_H
#define RECBENCH_PROGRAM_TRACER_OUTPUT_H

#include "program/tracer/launch.h"

enum stream_id { STANDARD_OUTPUT, STANDARD_ERROR, STREAMS };

struct output {
    const struct launch *launch;
    struct printed_text *printed;
    struct stream {
        int pipe; /* or -1 once it has ended */
        char *window;
        size_t length, bytes_in_all;
        uint64_t digest;
    } streams[STREAMS];
    int reason_score;
    /* For each runtime: the text around its report, and whether a traceback was seen. */
    char *excerpts[RUNTIMES];
    bool has_traceback[RUNTIMES];
};

/* Reads what is waiting on a stream. Returns whether there may be more at once. */
bool output_read(struct output *output, enum stream_id id);

/* Reads the rest, fills in `printed` and any backtrace, and closes the pipes. */
void output_finish(struct output *output);

#endif
