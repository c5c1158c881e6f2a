/* A search on one stack, and the steps that close in on the n at which runs stop getting through.
 */
#ifndef RECBENCH_BOUNDARY_H
#define RECBENCH_BOUNDARY_H

#include "analysis/evidence.h"
#include "analysis/verdict.h"
#include "measure/logbook.h"

struct search {
    struct logbook *book;
    const struct request *request;
    struct findings findings;
};

/* Whether no run has failed to give evidence, and none has been skipped. */
bool search_is_open(const struct search *search);

bool search_has_overflowed(const struct search *search);

/* Runs n, unless that is forecast to take too long. Returns whether the search is still open. */
bool search_try(struct search *search, unsigned long n);

/* Goes straight for the end of a linear stack. Gives up if the line does not hold. */
void follow_line(struct search *search);

/* Narrows the first boundary down to neighbours, if there is one. `passed` is `completed` for the
 * first refusal or overflow, and `survived` for the first overflow. */
void pin_boundary(struct search *search, ending_fn *passed);

/* For a subject that may vary: runs the boundary again and, if the runs disagree, backs off to an
 * n that can be trusted. */
void confirm_boundary(struct search *search);

#endif
