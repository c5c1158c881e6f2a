/* A search on one stack, and the steps that growth and thresholds are made of. They only choose
 * runs: analysis/ says what those show. */
#ifndef RECBENCH_SEARCH_H
#define RECBENCH_SEARCH_H

#include "depth/bracket.h"
#include "depth/search_bounds.h"
#include "depth/run_history.h"

struct search {
    struct logbook *book;
    const struct request *request;
    struct findings findings;
};

void search_free(struct search *search);

/* Whether every run so far has given evidence, and none has been skipped. */
bool search_is_open(const struct search *search);

bool search_has_overflowed(const struct search *search);

/* Runs n. If that should take too long, it runs a smaller n that tells more about the time, or
 * else skips. Returns whether the search is still open. */
bool search_try(struct search *search, unsigned long n);

void search_skip(struct search *search, unsigned long n, enum stop reason);

/* Goes up the ladder to `top`. It stops at an overflow, or once `is_enough`, which may be NULL. */
void climb(struct search *search, unsigned long top, bool (*is_enough)(const struct findings *));

/* Narrows the first failure down to neighbours, if there is one. */
void pin(struct search *search, struct hurdle hurdle, int misses);

/* Where the peak has fallen back from its highest, finds the last n before the fall. */
void find_cut(struct search *search);

/* Tries each n that went worse, on any stack, than all the runs of this search. */
void revisit_trouble(struct search *search);

/* Runs a few of the n that completed again, with an allocator of constant depth. */
void take_close_up(struct search *search);

/* Where time explodes, no run near the end of a line could finish. But one that is well past it
 * overflows on its first way down. */
void try_first_descent(struct search *search);

#endif
