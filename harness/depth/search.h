/* A search on one stack, and the steps that the searches for growth and for a threshold share. The
 * steps only choose runs. verdict.c and growth_class.c say what those runs show. */
#ifndef RECBENCH_DEPTH_SEARCH_H
#define RECBENCH_DEPTH_SEARCH_H

#include "depth/findings.h"
#include "depth/run_history.h"

struct search {
    struct run_history *history; /* borrowed */
    const struct query *query;   /* borrowed */
    struct findings findings;
};

struct search search_start(struct run_history *history, const struct query *query,
                           struct search_bounds bounds, size_t stack_bytes);

/* Frees the findings. */
void search_free(struct search *search);

/* A search is open until a run fails to give evidence, or is skipped. An overflow is evidence. */
bool search_is_open(const struct search *search);

bool search_has_overflowed(const struct search *search);

/* A request for a run at n on the search's stack. */
struct run_request search_request(const struct search *search, unsigned long n);

/* Adds a run at n to the findings, however long it may take. An earlier run is reused if it can
 * be. Returns the run. */
struct observation search_run(struct search *search, unsigned long n);

/* Does the same, unless the run is expected to time out. In that case it runs a smaller n that
 * improves the forecast, or else skips the run. Returns whether the search is still open. */
bool search_try(struct search *search, unsigned long n);

/* Adds a new run at n, even if there has been one. The run also takes a backtrace and scans memory,
 * so that the later steps need no runs of their own for those. */
void search_repeat(struct search *search, unsigned long n);

/* Notes that a run at n was needed and left out. This closes the search. */
void search_skip(struct search *search, unsigned long n, enum stop reason);

typedef bool enough_fn(const struct findings *findings);

/* Runs the trial sizes up to `top`, and stops at an overflow. */
void run_trial_sizes(struct search *search, unsigned long top);

/* Does the same, but also stops once the findings are enough. */
void run_trial_sizes_until(struct search *search, unsigned long top, enough_fn *is_enough);

/* If some run does not pass, narrows the bracket below it until its ends are neighbours. */
void narrow_to_boundary(struct search *search, struct pass_condition condition);

/* Does the same after some guesses at the boundary. depth/bracket.h says why they are counted. */
void narrow_after_guesses(struct search *search, struct pass_condition condition, int guesses);

/* If the stack falls after its highest peak, an n between those two runs may go higher still. This
 * looks for the last n before the fall. */
void find_peak_before_fall(struct search *search);

/* Tries each n at which an earlier measure, on any stack, saw something worse than this search has
 * seen. A judgement must not contradict a run that has been made. */
void retry_suspect_sizes(struct search *search);

/* Runs a few small n with a flat heap, unless that has been done. */
void make_low_noise_runs(struct search *search);

/* Where time explodes, no run near the end of the stack could finish. This runs an n far past that
 * end, which overflows on its first way down and so takes no time. */
void try_early_overflow(struct search *search);

#endif
