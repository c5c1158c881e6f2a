/* All that recbench knows about the runtimes of other languages. Such a runtime usually catches an
 * overflow itself and prints a report, so the tracer sees no fault and must read the output. */
#ifndef RECBENCH_PROGRAM_RUNTIMES_H
#define RECBENCH_PROGRAM_RUNTIMES_H

#include <stdbool.h>
#include <stddef.h>

/* How a runtime prints one frame of a traceback. */
struct frame_syntax {
    const char *pattern;                        /* an extended regular expression */
    int function_group, file_group, line_group; /* the numbers of the pattern's groups */
    bool is_outermost_first;                    /* the traceback then comes before the report */
};

/* One way in which a runtime reports an overflow. A runtime may have several. */
struct runtime {
    const char *name;
    /* A --refusal that contains this text makes the report count as a refusal. */
    const char *exception;
    /* The output must contain both of these. The report alone is not enough, since a C parser may
     * say "stack overflow" too, and a program may name an error that it has caught. */
    const char *report, *traceback;
    const struct frame_syntax *frames;

    /* These two are set only for a runtime that checks its own stacks and lets them grow. */
    const char *elf_section; /* a section by which its programs can be recognised */
    unsigned long max_n; /* by this n, a recursion has filled the largest stack that it allows */
};

enum { RUNTIMES = 14 };
extern const struct runtime runtimes[RUNTIMES];

#endif
