/* The words in which results are given, and their names in tables and documents. */
#ifndef RECBENCH_RESULTS_VOCABULARY_H
#define RECBENCH_RESULTS_VOCABULARY_H

#include <stdbool.h>

/* How a run ended. Nothing depends on the order. */
enum status {
    STATUS_OK,
    STATUS_REFUSED, /* the code stopped at a depth limit of its own */
    STATUS_OVERFLOW,
    STATUS_OUT_OF_MEMORY,
    STATUS_INCONCLUSIVE, /* the run showed nothing either way, and its cause says why */
    STATUS_TIMEOUT,
    STATUS_WRONG_VALUE,
    STATUS_CRASHED,
    STATUSES,
};

/* How exactly a search found the boundary between the n that complete and the n that do not. */
enum boundary {
    BOUNDARY_UNKNOWN,   /* a wrong value or a crash spoiled the search */
    BOUNDARY_EXACT,     /* the boundary lies between two neighbouring n */
    BOUNDARY_NONE,      /* no run was too deep */
    BOUNDARY_TOO_SLOW,  /* the runs near the boundary would take too long, or too much memory */
    BOUNDARY_IRREGULAR, /* the boundary moves from run to run, or some larger n completes */
    BOUNDARIES,
};

/* A SUBJECT_LANGUAGE is a built-in function that is written in another language, and so is run as a
 * program. */
enum subject_kind { SUBJECT_CASE, SUBJECT_PROGRAM, SUBJECT_LANGUAGE, SUBJECT_KINDS };

/* How the stack grows with n. The classes go from the slowest to the fastest, so they can be
 * compared with < and >. */
enum growth_class {
    GROWTH_NO_CLASS,
    GROWTH_CONSTANT,
    GROWTH_LOGARITHMIC,
    GROWTH_SUBLINEAR,
    GROWTH_LINEAR,
    GROWTH_SUPERLINEAR,
    GROWTH_CLASSES,
};

/* What a strategy's author says of its stack. */
enum declared_growth {
    DECLARED_NOTHING,
    DECLARED_CONSTANT,
    DECLARED_CONSTANT_IF_OPTIMISED,
    DECLARED_LOGARITHMIC,
    DECLARED_LINEAR,
    DECLARED_UP_TO_LIBRARY, /* the growth depends on a library's code */
    DECLARED_GROWTHS,
};

/* Inconclusive is the zero value, so that a verdict which nobody set is never taken for a safe one.
 */
enum verdict { VERDICT_INCONCLUSIVE, VERDICT_OVERFLOWS, VERDICT_REFUSES, VERDICT_FITS, VERDICTS };

/* What decides the n at which code stops itself. A fixed limit is the same on a larger stack. */
enum limit_kind { LIMIT_UNKNOWN, LIMIT_FIXED, LIMIT_FOLLOWS_STACK, LIMIT_KINDS };

/* What ended a search before it found an exact boundary. */
enum stop {
    STOP_NONE,
    STOP_MAX_N, /* the search reached the largest n that it had to try */
    STOP_TIME,
    STOP_MEMORY,
    STOP_PLAN,        /* the plan of a bench asked for an estimate in place of slow runs */
    STOP_NO_EVIDENCE, /* a run showed nothing either way */
    STOPS,
};

/* What a line of a call trace shows. A push, a pop and a replacement act on a frame that the
 * strategy keeps on the heap. */
enum call_event {
    EVENT_CALL,
    EVENT_RETURN,
    EVENT_STEP,
    EVENT_PUSH,
    EVENT_POP,
    EVENT_REPLACE,
    CALL_EVENTS
};

/* The part that a machine instruction has in a recursion. */
enum mark {
    MARK_NONE,
    MARK_RECURSIVE_CALL,
    MARK_TAIL_JUMP,
    MARK_LOOP,
    MARK_POINTER_CALL,
    MARK_POINTER_JUMP,
    MARKS
};

/* Stored results are sorted in this order, which is that of the measures' names. */
enum measure {
    MEASURE_ASM,
    MEASURE_COLD_TIME,
    MEASURE_GROWTH,
    MEASURE_HYPERFINE,
    MEASURE_INSTRUCTIONS,
    MEASURE_STACK,
    MEASURE_THRESHOLD,
    MEASURE_TIME,
    MEASURE_CALL_TRACE,
    MEASURE_VALUE,
    MEASURES,
};

/* The name of each value. A value that is never written out has the name NULL. */
extern const char *const status_names[STATUSES];
extern const char *const boundary_names[BOUNDARIES];
extern const char *const kind_names[SUBJECT_KINDS];
extern const char *const event_names[CALL_EVENTS];
extern const char *const mark_names[MARKS];
extern const char *const growth_class_names[GROWTH_CLASSES];
extern const char *const declared_growth_names[DECLARED_GROWTHS];
extern const char *const verdict_names[VERDICTS];
extern const char *const limit_kind_names[LIMIT_KINDS];
extern const char *const stop_names[STOPS];
extern const char *const measure_names[MEASURES];

static inline bool is_timed(enum measure measure) {
    return measure == MEASURE_TIME || measure == MEASURE_COLD_TIME || measure == MEASURE_HYPERFINE;
}

/* A fault is a bug in the measured code. An overflow is not one, since it is what is being
 * measured. */
static inline bool is_fault(enum status status) {
    return status == STATUS_WRONG_VALUE || status == STATUS_CRASHED;
}

/* Whether the run ended of its own accord, so that its peak is known. */
static inline bool survived(enum status status) {
    return status == STATUS_OK || status == STATUS_REFUSED;
}

/* Whether the run says anything about how deep the code can go. */
static inline bool is_evidence(enum status status) {
    return survived(status) || status == STATUS_OVERFLOW;
}

static inline bool is_safe(enum verdict verdict) {
    return verdict == VERDICT_REFUSES || verdict == VERDICT_FITS;
}

#endif
