/* A finding is what the gate tells its reader: one cause in one source file, across all builds and
 * sizes. It is decided and worded once, and the terminal, Markdown and JSON only print it. */
#ifndef RECBENCH_RESULTS_GATE_FINDING_H
#define RECBENCH_RESULTS_GATE_FINDING_H

#include "base/names.h"

/* A cause can bring about those that follow it, as a lost tail call brings a new overflow. So of
 * several causes in one file, the first in this order names the finding. Some rules also test for a
 * range of causes with < and >, so a new cause must be placed with care. */
enum cause {
    CAUSE_CRASH,
    CAUSE_WRONG_VALUE,
    CAUSE_CHANGED_VALUE, /* there is no reference to say which value is right */
    CAUSE_MISSING_CASE,
    CAUSE_CANNOT_RUN,
    CAUSE_LIMIT_REMOVED,
    CAUSE_LOST_TAIL_CALL,
    CAUSE_FASTER_GROWTH,
    CAUSE_LIMIT_RAISED,
    CAUSE_LIMIT_LOWERED,
    CAUSE_LIMIT_ADDED,
    CAUSE_NEW_OVERFLOW,
    CAUSE_TIMEOUT,
    /* These four costs tend to rise together, and the one that rose most names the finding. */
    CAUSE_LARGER_FRAME,
    CAUSE_MORE_STACK,
    CAUSE_MORE_HEAP,
    CAUSE_MORE_INSTRUCTIONS,
    CAUSE_MISSING_RESULT,
    CAUSE_FAILED_EXPECTATION,
    CAUSE_OTHER,
    CAUSES,
};

struct cause_words {
    const char *name;   /* in JSON */
    const char *phrase; /* completes a sentence that starts with a file */
};
extern const struct cause_words cause_words[CAUSES];

struct positions {
    size_t *items;
    size_t count;
};

/* All that a finding points to is permanent. */
struct finding {
    enum cause cause;
    bool fails;               /* false for a raised depth limit that made nothing worse */
    const char *summary;      /* one sentence that names the file and the cause */
    struct names details;     /* sentences on what changed */
    const char *command;      /* a shell command that shows it, or NULL */
    struct names files;       /* the files that the summary names */
    struct names cases;       /* those that it covers, as case_and_shape_text names them */
    struct positions changes; /* where its changes are in the comparison's list */
};

struct finding_list {
    struct finding *items;
    size_t count;
};

#endif
