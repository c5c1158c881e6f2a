/* A subject is anything that can be run at n on a stack of a given size: a case in its worker, a
 * program under the tracer, or a simulation in a test. Measures know nothing else about it. */
#ifndef RECBENCH_DEPTH_SUBJECT_H
#define RECBENCH_DEPTH_SUBJECT_H

#include "depth/observation.h"

struct subject {
    struct case_name name;
    unsigned long first_n;
    unsigned long range;        /* how far its author says to try it, or 0 */
    unsigned long largest_size; /* the largest n that its author has it measured at, or 0 */
    size_t largest_stack;       /* the most that it can be given, or 0 for no limit */
    bool exponential;           /* its time explodes with n */
    bool may_vary;              /* two runs at one n need not be alike */
    bool lacks_reference; /* nothing says what its values should be, so records keep a digest */

    /* The rest of the data is set only for a program. */
    bool has_no_n;                 /* it is a fixed command, which is run once */
    bool has_input;                /* its input depends on n */
    const struct shape *shape;     /* of that input, to name its thresholds by; or NULL */
    unsigned long largest_input_n; /* that its input can be made for, or 0 for no limit */
    const char *compiler;          /* or NULL */
    const char *first_rejection;   /* it rejected n = 1: this is bad usage, unless it overflows */
    /* The name of a language runtime that checks its own stacks and lets them grow, or NULL; and
     * the n by which a recursion has filled the largest stack that this runtime allows. */
    const char *self_checking_runtime;
    unsigned long runtime_max_n;

    struct observation (*run)(struct subject *subject, const struct run_request *request);
    void (*close)(struct subject *subject);
};

/* A frame takes at least a return address. */
enum { SMALLEST_FRAME_BYTES = 8 };

/* An exponential subject is run to its end up to this n at most. */
enum { EXPONENTIAL_MAX_N = 24 };

#endif
