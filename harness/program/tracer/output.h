/* Reads a program's stdout and stderr as they come. Only a window of each is kept, so a program
 * that prints without end costs no more memory than any other. */
#ifndef RECBENCH_PROGRAM_TRACER_OUTPUT_H
#define RECBENCH_PROGRAM_TRACER_OUTPUT_H

#include "program/tracer/escape_sequences.h"
#include "program/tracer/launch.h"
#include "program/tracer/output_search.h"

enum stream_id { STANDARD_OUTPUT, STANDARD_ERROR, STREAMS };

struct stream {
    int pipe;      /* the end that the tracer reads, or -1 once the stream has ended */
    int write_end; /* the end that the program is given */
    /* The latest text, without escape sequences. It ends with a NUL and has no other. The first
     * window starts with an added newline, so that every whole line follows one. */
    char *window;
    size_t window_length;
    enum escape_state escape_state;
    size_t total_bytes; /* all the text that has passed through the window */
    uint64_t digest;
};

struct output {
    const struct launch *launch;
    struct printed_text *printed;
    struct stream streams[STREAMS];
    struct output_search search;
};

/* Makes the pipes and the windows, which output_finish releases. Returns false, with errno set and
 * nothing to release, if it cannot. */
bool output_open(struct output *output, const struct launch *launch, struct printed_text *printed);

/* Call this once the program has its copies. A pipe cannot end while the tracer holds one too. */
void output_close_write_ends(struct output *output);

/* Reads from a stream once, without waiting. Returns whether there was anything to read. */
bool output_read(struct output *output, enum stream_id id);

/* Reads the rest of both streams, and completes `printed`. If a runtime printed the frames of an
 * overflow, they replace the launch's backtrace. */
void output_finish(struct output *output);

#endif
