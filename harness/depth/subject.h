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
    const struct shape *shape;     /* the shape that names its thresholds, or NULL */
    unsigned long largest_input_n; /* the largest n whose input can be made, or 0 for any */
    /* Set if the shape itself ends at `largest_input_n`, as indentation does. It says why. */
    const char *ceiling_cause;
    bool has_one_input;   /* its input is the same for every n, as a cycle of names is */
    const char *compiler; /* or NULL */
    /* If the program rejected n = 1, or has only one input, the problem to report unless some n
     * overflows; or NULL. */
    const char *first_rejection;
    /* The name of a language runtime that checks its own stacks and lets them grow, or NULL. */
    const char *self_checking_runtime;
    /* By this n, a recursion has filled the largest stack that such a runtime allows. */
    unsigned long runtime_max_n;

    /* Makes one run. The texts of the observation are permanent. So is its backtrace, unless the
     * request sets `needs_no_names`, in which case the caller frees it. */
    struct observation (*run)(struct subject *subject, const struct run_request *request);
    void (*close)(struct subject *subject);
};

/* A frame takes at least a return address. */
enum { SMALLEST_FRAME_BYTES = 8 };

/* By default, an exponential subject is expected to finish only up to this n. */
enum { EXPONENTIAL_MAX_N = 24 };

#endif
