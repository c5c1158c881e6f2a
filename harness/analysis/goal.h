/* How far a search must go, and what it may spend. */
#ifndef RECBENCH_GOAL_H
#define RECBENCH_GOAL_H

#include "model/subject.h"

struct goal {
    unsigned long first_n, reach;
    bool is_fixed;  /* the user set the reach, so a growing stack is not followed past it */
    bool has_range; /* the author set it, so a sublinear stack is not */
    bool exponential;
};

/* What a command has asked for. NONE or false leaves the default. */
struct request {
    unsigned long up_to, at_least;
    bool ignores_clock;            /* for a baseline: no run is skipped because it might be slow */
    unsigned long usual_reach;     /* replaces the subject's, for a quick look */
    unsigned long estimates_above; /* a linear stack's boundary beyond this is only estimated */
    bool wants_cycle;
};

#define USUAL_REQUEST                                                                              \
    ((struct request){                                                                             \
        .up_to = NONE, .at_least = NONE, .usual_reach = NONE, .estimates_above = NONE})

struct goal goal_for_threshold(const struct subject *subject, const struct request *request,
                               size_t stack_bytes);
struct goal goal_for_growth(const struct subject *subject, const struct request *request,
                            size_t stack_bytes);

/* A search that has to look past its reach to tell a class gives up at this multiple of it. */
enum { FURTHEST_LOOK = 64 };

#endif
