/* A subject is anything that can be run at n on a stack of a given size: a case in its worker, a
 * program under the tracer, or a simulation in a test. Measures know nothing else about it. */
#ifndef RECBENCH_SUBJECT_H
#define RECBENCH_SUBJECT_H

#include "depth/observation.h"
#include "program/runtimes.h"
#include "base/shape.h"

/* The strategy and the build of a program, which has neither. */
#define PROGRAM_LABEL "program"

struct case_name {
    const char *function, *strategy, *build;
    enum subject_kind kind;
    const struct shape *shape; /* of the input, in a program's threshold; else NULL */
};

/* A list of n, or of sizes in bytes. */
struct sizes {
    unsigned long *items;
    size_t count;
};

struct subject {
    struct case_name name;
    unsigned long first_n;
    unsigned long range;        /* how far its author says to try it, or 0 */
    unsigned long largest_size; /* the largest n that its author has it measured at, or 0 */
    bool exponential;           /* its time explodes with n */
    bool may_vary;              /* two runs at one n need not be alike */
    bool has_input;             /* one that depends on n */
    unsigned long largest_n;    /* that its input can be made for, or 0 for no limit */
    const char *compiler;       /* of a program, or NULL */
    const struct runtime *self_checking; /* the runtime that checks its stacks, or NULL */
    const char *first_rejection; /* it rejected n = 1: this is bad usage, unless it overflows */
    size_t largest_stack;        /* the most that it can be given, or 0 for no limit */

    struct observation (*run)(struct subject *subject, const struct probe *probe);
    void (*close)(struct subject *subject);
};

/* A frame takes at least a return address. */
enum { SMALLEST_FRAME_BYTES = 8 };

/* A depth limit is at least this. So is the smallest size of a function that names none. */
enum { SMALLEST_LIMIT = 10 };

/* An exponential subject is run to its end up to this n at most. */
enum { EXPONENTIAL_REACH = 24 };

#endif
