/* What a search is asked for, how far it must go, and what it has found. */
#ifndef RECBENCH_GOAL_H
#define RECBENCH_GOAL_H

#include "depth/subject.h"

/* What a command has asked for. NONE or false leaves the default. */
struct request {
    unsigned long up_to, at_least;
    bool ignores_clock;            /* for a baseline: no run is skipped because it might be slow */
    unsigned long usual_reach;     /* replaces the subject's, for a quick look */
    unsigned long estimates_above; /* a linear stack's boundary beyond this is only estimated */
    bool confirms_estimate;        /* one run just past an estimate is to show the overflow */
    bool wants_cycle;              /* of an overflow */
    bool wants_any_cycle;          /* of a recursion that turns back, too */
};

/* `bench` finds thresholds on this stack too, and never merely estimates them. */
enum { SMALL_STACK_BYTES = 64 * 1024 };

#define USUAL_REQUEST                                                                              \
    ((struct request){                                                                             \
        .up_to = NONE, .at_least = NONE, .usual_reach = NONE, .estimates_above = NONE})

struct goal {
    unsigned long first_n, reach;
    bool is_fixed;  /* the user set the reach, so a growing stack is not followed past it */
    bool has_range; /* the author set it, so a sublinear stack is not */
    bool exponential;
    bool has_input; /* so it must be shown that the input counted */
};

struct goal goal_for_threshold(const struct subject *subject, const struct request *request,
                               size_t stack_bytes);
struct goal goal_for_growth(const struct subject *subject, const struct request *request,
                            size_t stack_bytes);

/* What a search on one stack has found, and all that its judgement rests on. */
struct findings {
    struct goal goal;
    size_t stack_bytes;
    struct evidence runs;
    struct evidence scouted;  /* the first rungs, on any stack, which show where a line leads */
    struct evidence close_up; /* a few small n, with an allocator of constant depth */
    struct observation past_at_least; /* a stair past --at-least, for a program with input */
    /* Why it left out a run that it needed, if it did, and at which n. */
    enum stop skipped_for;
    unsigned long skipped_n;
    bool time_explodes;
};

#endif
