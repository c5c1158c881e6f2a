/* The oracle is all that the search for shapes knows of a program: what it does with one input. It
 * also counts the runs against a budget. program_oracle.h makes an oracle of a real program, and
 * the unit tests make one of a simulated parser. */
#ifndef RECBENCH_PROGRAM_EXPLORE_ORACLE_H
#define RECBENCH_PROGRAM_EXPLORE_ORACLE_H

#include "base/shape.h"
#include "program/explore/sites.h"

/* The values of n at which the search runs a shape. */
enum {
    /* A few repetitions show whether a shape is valid, and stay below any limit on depth. */
    SHALLOW_N = 3,
    /* A recursion this deep stands out from the stack that a program uses when it starts. */
    DEEP_N = 20000,
};

enum {
    /* A shape with a long open is run at a smaller n, to keep its input within this size. */
    LARGEST_TRIED_BYTES = 96 << 20,
};

enum trial_ending {
    ACCEPTED,
    REJECTED,
    OVERFLOWED,
    UNFINISHED, /* it ran out of time or memory */
};

/* What one measured run showed. */
struct trial {
    enum trial_ending ending;
    size_t peak;        /* the most stack that it used, in bytes */
    struct sites cycle; /* empty unless it overflowed */
    /* How deep a recursion went, as read from the frames that it left, or 0. This can show a
     * recursion that stays below the peak of the program's start-up. */
    size_t recursion_bytes;
    bool has_gone_wrong; /* it counts as REJECTED, but crashed or ended in some other unclean way */
};

struct sample {
    const char *name;
    struct bytes text;
    struct trial trial; /* of the sample as it is */

    /* The search sets these two. */
    bool has_shape;      /* it overflows, and the shape behind that was found */
    bool adds_construct; /* it may lead the program where no other sample with this flag does */
};

struct samples {
    struct sample *items;
    size_t count;
};

/* A shape, and the sample that it was made from. The program gets the shape's text in a file that
 * has the sample's name. */
struct input {
    const struct shape *shape;
    const struct sample *sample;
};

struct inputs {
    struct input *items;
    size_t count;
};

/* How long a run may take. Most runs get little time, so that no one shape can take it all. */
enum patience { SHORT_WAIT, LONG_WAIT, FULL_TIME_LIMIT };

struct trial_request {
    unsigned long n;
    /* If this is set, the stack ends just short of it. An input that reached this peak before then
     * overflows, and so shows its cycle. */
    size_t below_peak;
    enum patience patience;
};

/* One of several jobs that can be done side by side. `position` says which. */
typedef void oracle_task(void *context, size_t position);

struct oracle {
    /* The search calls these three only through the functions below, which count the runs. */
    bool (*accepts)(struct oracle *oracle, struct input input, unsigned long n);
    struct trial (*measure)(struct oracle *oracle, struct input input,
                            struct trial_request request);
    /* Calls `task` for each position below `count`, in any order and on any thread. */
    void (*for_each)(struct oracle *oracle, oracle_task *task, void *context, size_t count);

    /* If this is set, the search calls it as soon as a shape with a new cycle has overflowed.
     * The shape may not have been shortened yet. */
    void (*on_overflow)(struct oracle *oracle, struct input input, const struct sites *cycle);

    size_t stack_bytes;      /* of the stack that the runs get */
    size_t least_peak;       /* the least stack that an accepted sample needs, or 0 */
    unsigned long deepest_n; /* by this n, any recursion has overflowed or shown on the stack */
    bool accepts_anything;   /* it accepts damaged samples too, so its acceptance says nothing */
    /* Only a message on stderr shows that it rejects an input, and a warning looks the same. */
    bool rejections_may_be_warnings;
    bool sees_file_names; /* it is given a file's name, and may choose a parser by that */

    unsigned long most_runs;
    _Atomic unsigned long runs;
    _Atomic unsigned long untried; /* the constructs that were dropped for lack of runs or time */
    _Atomic unsigned long waiting; /* the constructs that the search has listed and not yet tried */
};

/* A shape that is this text for any n. It borrows the text. */
static inline struct literal_nest nest_of_text(struct bytes text) {
    return (struct literal_nest){.parts[MIDDLE] = text};
}

/* Each of these makes one run. `accepts` is the cheaper one. */
bool accepts(struct oracle *oracle, struct input input, unsigned long n);
struct trial measure(struct oracle *oracle, struct input input, struct trial_request request);

bool has_runs_left(const struct oracle *oracle);

struct oracle_tasks {
    oracle_task *perform;
    void *context;
    size_t count;
    unsigned long most_runs_each;
};

/* Does the tasks side by side for as long as the budget lasts, and returns how many it did. Those
 * are always the first ones, and their number does not depend on the order in which they finish. */
size_t perform_within_budget(struct oracle *oracle, struct oracle_tasks tasks);

#endif
