/* Picks out the lines of a program's output that tell how its run ended: a refusal, a sanitizer's
 * report, a runtime's report of an overflow, or some other reason for stopping. It is given the
 * output a piece at a time, and copies what it finds into a struct printed_text. */
#ifndef RECBENCH_PROGRAM_TRACER_OUTPUT_SEARCH_H
#define RECBENCH_PROGRAM_TRACER_OUTPUT_SEARCH_H

#include "program/tracer/launch.h"

/* This much is kept on each side of a runtime's report, so that its frames can be read. */
enum { CONTEXT_BYTES = 16 * 1024 };

/* How likely a line is to say why the program stopped, from least to most. */
enum reason_rank {
    NO_REASON,     /* it has no word in it */
    INDENTED_LINE, /* it is probably a frame, or a quotation from the input */
    PLAIN_LINE,
    COMPLAINT, /* it has a word such as "error" or "depth" */
};

/* What has been seen of one of a runtime's reports of an overflow. */
struct report_signs {
    char *excerpt; /* the text around the first place that has its words, or NULL */
    bool has_proof;
};

struct runtime_signs {
    struct report_signs reports[MOST_OVERFLOW_REPORTS];
};

struct output_search {
    const struct launch *launch;
    struct printed_text *printed;
    enum reason_rank reason_rank; /* of the line that `printed->reason` holds */
    struct runtime_signs *signs;  /* one for each entry in `runtimes` */
    char *unknown_excerpt;        /* the text around any words about a full stack, or NULL */
};

/* search_finish frees all that the search holds. */
struct output_search output_search_start(const struct launch *launch, struct printed_text *printed);

/* Looks for refusals, and for the reports of sanitizers and runtimes. A runtime's report that
 * starts at or after `cutoff` is passed over, because the next piece holds it
 * again, with more of the text that follows it. */
void search_for_reports(struct output_search *search, const char *text, const char *cutoff);

/* Keeps the line with the highest rank so far, and the last one among equals. The text before the
 * first newline is passed over, since it may be only the end of a line. */
void search_for_reason(struct output_search *search, const char *text);

/* Decides whether a runtime has reported an overflow, once all of the output has been searched. If
 * one has printed its frames, they replace the launch's backtrace. */
void search_finish(struct output_search *search);

#endif
