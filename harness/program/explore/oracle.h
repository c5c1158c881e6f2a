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
};

/* As `below_peak`, this asks for the whole stack. */
enum { WHOLE_STACK = 0 };

/* One of several jobs that can be done side by side. `position` says which. */
typedef void oracle_task(void *context, size_t position);

struct oracle {
    /* The search calls these three only through the functions below, which count the runs. */
    bool (*accepts)(struct oracle *oracle, const struct literal_nest *shape, unsigned long n);
    struct trial (*measure)(struct oracle *oracle, const struct literal_nest *shape,
                            unsigned long n, size_t below_peak);
    /* Calls `task` for each position below `count`, in any order and on any thread. */
    void (*for_each)(struct oracle *oracle, oracle_task *task, void *context, size_t count);

    unsigned long deepest_n; /* by this n, any recursion has overflowed or shown on the stack */
    bool accepts_anything;   /* it accepts damaged samples too, so its acceptance says nothing */

    unsigned long most_runs;
    _Atomic unsigned long runs;
    _Atomic unsigned long untried; /* the tasks that were dropped for lack of runs or of time */
};

/* A shape that is this text for any n. It borrows the text. */
static inline struct literal_nest nest_of_text(struct bytes text) {
    return (struct literal_nest){.parts[MIDDLE] = text};
}

/* Each of these makes one run. Those that only ask about acceptance are the cheaper ones. */
bool accepts(struct oracle *oracle, const struct literal_nest *shape, unsigned long n);
bool accepts_unrepeated(struct oracle *oracle, const struct literal_nest *shape);
struct trial measure(struct oracle *oracle, const struct literal_nest *shape, unsigned long n);

/* Makes one run on a stack that ends just short of `peak`, so that an input which reached that peak
 * overflows and shows its cycle. */
struct trial measure_below_peak(struct oracle *oracle, const struct literal_nest *shape,
                                unsigned long n, size_t peak);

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
