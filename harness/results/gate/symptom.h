/* A symptom is one thing that went wrong in one case, with the cause that its records show. It is
 * usually a gated change for the worse. explain.c gathers symptoms into findings. */
#ifndef RECBENCH_RESULTS_GATE_SYMPTOM_H
#define RECBENCH_RESULTS_GATE_SYMPTOM_H

#include "results/gate/case_pair.h"
#include "results/gate/check_result.h"

struct symptom {
    enum cause cause;
    bool fails; /* false only for a raised depth limit, which is reported but passes the gate */
    /* For a cost, how many times worse the figure is. It is infinite if a run no longer fits. */
    double factor;
    struct case_name name;
    /* The records that show the cause best. Either may be NULL. */
    struct record_pair evidence;
    const struct change *change;   /* NULL for a failure of `check` that has no change */
    const struct failure *failure; /* NULL outside `check` */
};

struct symptoms {
    struct symptom *items;
    size_t count;
};

/* Whether a change belongs in a finding: it fails the gate, or it is a raised depth limit. */
bool is_symptom(const struct change *change);

/* `old_context` says what the strategy's author declared. */
struct symptom symptom_of_change(const struct change *change, const struct context *old_context);

/* For a failure that has reasons of its own, or no change. */
struct symptom symptom_of_failure(const struct failure *failure);

/* Whether `a` is the better one to name a finding that holds both. */
bool explains_better(const struct symptom *a, const struct symptom *b);

/* Returns the symptom that names a finding of them all. The list must not be empty. */
const struct symptom *leading_symptom(struct symptoms symptoms);

/* Returns the stack that each level takes, or NAN if the record is NULL or does not show that. */
double slope_in(const struct record *record);

/* A frame of a recursion that is larger than it was. Both are NULL if there is none. */
struct grown_frame {
    const struct frame *old, *new;
};
struct grown_frame most_grown_frame(struct record_pair pair);

/* Returns the growth class that a stack had before it began to grow faster. `old` is the old record
 * of such a symptom's evidence: a growth record, or else a threshold whose stack was level. */
enum growth_class class_before_growth(const struct record *old);

#endif
