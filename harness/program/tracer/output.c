#include "program/tracer/output.h"

#include "base/hash.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    WINDOW_BYTES = 256 * 1024,
    /* A window is searched when it is full, and the next one starts with this much of its end. Any
     * text is therefore seen at least once with CONTEXT_BYTES on both sides of it. */
    OVERLAP_BYTES = 2 * CONTEXT_BYTES,
    /* The reason for a stop is looked for in no more than this of the end of stdout. */
    REASON_BYTES = 16 * 1024,
};

static bool open_stream(struct stream *stream) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    *stream = (struct stream){.pipe = ends[0], .write_end = ends[1]};
    /* Only the tracer's end is non-blocking. The program expects its writes to wait. */
    fcntl(stream->pipe, F_SETFL, O_NONBLOCK);
    stream->window = resize(NULL, WINDOW_BYTES + 1, 1);
    stream->window[0] = '\n';
    stream->window[1] = '\0';
    stream->window_length = 1;
    return true;
}

static void close_descriptor(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static void close_stream(struct stream *stream) {
    close_descriptor(&stream->pipe);
    close_descriptor(&stream->write_end);
    free(stream->window);
}

bool output_open(struct output *output, const struct launch *launch, struct printed_text *printed) {
    *output = (struct output){.launch = launch, .printed = printed};
    if (!open_stream(&output->streams[STANDARD_OUTPUT]))
        return false;
    if (!open_stream(&output->streams[STANDARD_ERROR])) {
        close_stream(&output->streams[STANDARD_OUTPUT]);
        return false;
    }
    output->search = output_search_start(launch, printed);
    return true;
}

void output_close_write_ends(struct output *output) {
    for (enum stream_id id = 0; id < STREAMS; id++)
        close_descriptor(&output->streams[id].write_end);
}

static char *end_of_window(const struct stream *stream) {
    return stream->window + stream->window_length;
}

static void add_to_digest(struct stream *stream, const char *bytes, size_t count,
                          const bool *ignored_bytes) {
    for (size_t i = 0; i < count; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (!ignored_bytes[byte])
            stream->digest = hash_with(stream->digest, byte);
    }
}

/* A NUL would hide the rest of the window from the string functions that search it. */
static void replace_nuls_with_spaces(char *bytes, size_t count) {
    const char *end = bytes + count;
    char *nul = memchr(bytes, '\0', count);
    while (nul) {
        *nul = ' ';
        nul = memchr(nul, '\0', (size_t)(end - nul));
    }
}

/* Searches a full window, and starts the next one. */
static void slide_window(struct output *output, enum stream_id id) {
    struct stream *stream = &output->streams[id];
    const char *end = end_of_window(stream);
    search_for_reports(&output->search, stream->window, end - CONTEXT_BYTES);
    if (id == STANDARD_ERROR)
        search_for_reason(&output->search, stream->window);
    memmove(stream->window, end - OVERLAP_BYTES, OVERLAP_BYTES);
    stream->window_length = OVERLAP_BYTES;
    *end_of_window(stream) = '\0';
}

bool output_read(struct output *output, enum stream_id id) {
    struct stream *stream = &output->streams[id];
    if (stream->pipe < 0)
        return false;
    char *new_text = end_of_window(stream);
    ssize_t result = read(stream->pipe, new_text, WINDOW_BYTES - stream->window_length);
    if (result < 0 && errno == EAGAIN)
        return false;
    if (result <= 0) {
        close_descriptor(&stream->pipe);
        return false;
    }

    size_t count = (size_t)result;
    if (output->launch->ignored_bytes)
        add_to_digest(stream, new_text, count, output->launch->ignored_bytes);
    if (id == STANDARD_OUTPUT)
        output->printed->output_digest =
            hash_with_bytes(output->printed->output_digest, new_text, count);
    count = remove_escape_sequences(new_text, count, &stream->escape_state);
    replace_nuls_with_spaces(new_text, count);
    stream->total_bytes += count;
    stream->window_length += count;
    *end_of_window(stream) = '\0';
    if (stream->window_length == WINDOW_BYTES)
        slide_window(output, id);
    return true;
}

/* Reads what is left in the pipe, and searches the last window. */
static void drain_stream(struct output *output, enum stream_id id) {
    bool may_have_more = true;
    while (may_have_more)
        may_have_more = output_read(output, id);
    struct stream *stream = &output->streams[id];
    search_for_reports(&output->search, stream->window, end_of_window(stream));
    output->printed->digest = hash_with(output->printed->digest, stream->digest);
}

/* Returns the end of the window: that many bytes, or all of it if it is shorter. */
static const char *last_bytes_of(const struct stream *stream, size_t bytes) {
    return end_of_window(stream) - MIN(bytes, stream->window_length);
}

static void finish_stderr(struct output *output) {
    const struct stream *stream = &output->streams[STANDARD_ERROR];
    struct printed_text *printed = output->printed;
    drain_stream(output, STANDARD_ERROR);
    search_for_reason(&output->search, stream->window);
    size_t kept_bytes = MIN(stream->total_bytes, sizeof printed->errors - 1);
    snprintf(printed->errors, sizeof printed->errors, "%s", last_bytes_of(stream, kept_bytes));
}

static void finish_stdout(struct output *output) {
    const struct stream *stream = &output->streams[STANDARD_OUTPUT];
    struct printed_text *printed = output->printed;
    drain_stream(output, STANDARD_OUTPUT);
    bool stderr_gave_a_reason = output->search.reason_rank != NO_REASON;
    if (!stderr_gave_a_reason)
        search_for_reason(&output->search, last_bytes_of(stream, REASON_BYTES));
    const char *after_added_newline = stream->window + 1;
    snprintf(printed->first_output, sizeof printed->first_output, "%s", after_added_newline);
}

void output_finish(struct output *output) {
    /* stderr comes first, because the search keeps the first match of each kind. */
    finish_stderr(output);
    finish_stdout(output);
    search_finish(&output->search);
    for (enum stream_id id = 0; id < STREAMS; id++)
        close_stream(&output->streams[id]);
}
