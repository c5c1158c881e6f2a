/* All that recbench knows about the runtimes of other languages. */
#ifndef RECBENCH_PROGRAM_RUNTIMES_H
#define RECBENCH_PROGRAM_RUNTIMES_H

#include <stdbool.h>
#include <stddef.h>

/* A regular expression for one frame of a traceback, and the groups that hold its parts. */
struct frame_syntax {
    const char *pattern;
    int function_group, file_group, line_group;
    bool is_outermost_first; /* and so comes before the report */
};

/* One way in which a runtime reports an overflow. A C parser may say "stack overflow" too, and a
 * program may name an error that it has caught. So a report needs a sign of its traceback as well.
 */
struct runtime {
    const char *name;
    const char *exception; /* --refusal must hold this, to make the report a refusal */
    const char *report, *traceback;
    const struct frame_syntax *frames;

    /* For one that checks its own stacks and lets them grow: a section that its programs have, and
     * the n by which a recursion has filled the largest stack that it allows. */
    const char *elf_section;
    unsigned long max_n;
};

enum { RUNTIMES = 14 };
extern const struct runtime runtimes[RUNTIMES];

#endif
