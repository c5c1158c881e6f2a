/* A search on one stack, and the steps that growth and thresholds are made of. They only choose
 * runs: verdict.c and growth_class.c say what those show. */
#ifndef RECBENCH_DEPTH_SEARCH_H
#define RECBENCH_DEPTH_SEARCH_H

#include "depth/bracket.h"
#include "depth/findings.h"
#include "depth/run_history.h"

struct search {
    struct run_history *history;
    const struct query *query;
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

/* Runs the trial sizes up to `top`. It stops at an overflow, or once `is_enough`, which may be
 * NULL. */
void run_trial_sizes(struct search *search, unsigned long top,
                     bool (*is_enough)(const struct findings *));

/* Narrows the first failure down to neighbours, if there is one. */
void narrow_to_boundary(struct search *search, struct pass_condition condition, int misses);

/* Where the peak has fallen back from its highest, finds the last n before the fall. */
void find_peak_before_fall(struct search *search);

/* Tries each n that went worse, on any stack, than all the runs of this search. */
void retry_suspect_sizes(struct search *search);

/* Runs a few of the n that completed again, with an allocator of constant depth. */
void make_low_noise_runs(struct search *search);

/* Where time explodes, no run near the end of a line could finish. But one that is well past it
 * overflows on its first way down. */
void try_early_overflow(struct search *search);

#endif
