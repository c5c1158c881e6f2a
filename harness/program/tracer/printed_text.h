/* What the tracer keeps of a program's stdout and stderr. It has no escape sequences, and points to
 * nothing but constants. */
#ifndef RECBENCH_PROGRAM_TRACER_PRINTED_TEXT_H
#define RECBENCH_PROGRAM_TRACER_PRINTED_TEXT_H

#include "program/runtimes.h"

#include <stdint.h>

enum { LONGEST_LINE = 208 };

/* A line that was not found is empty. */
struct printed_text {
    char errors[2048];            /* the end of stderr */
    char first_output[128];       /* the start of stdout, if that is under 256 KiB in all */
    char reason[LONGEST_LINE];    /* the line that is likeliest to say why the program stopped */
    char refusal[LONGEST_LINE];   /* a line with one of the launch's `refusals` */
    char sanitizer[LONGEST_LINE]; /* a line from a sanitizer's report */

    char overflow[LONGEST_LINE];     /* a line from a runtime's report of an overflow */
    const struct runtime *runtime;   /* the runtime that printed `overflow`, or NULL */
    char parser_limit[LONGEST_LINE]; /* a runtime's words for the depth limit of its parser */
    char heap_limit[LONGEST_LINE];   /* a runtime's words for a full heap */
    char caught[LONGEST_LINE];       /* words for an overflow, outside any known report */
    bool has_unknown_report; /* those words seem to be part of some other runtime's report */

    uint64_t digest;        /* of both streams, without the launch's `ignored_bytes` */
    uint64_t output_digest; /* of every byte of stdout */
};

#endif
