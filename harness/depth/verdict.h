/* The verdict on one stack, from the runs that were made on it.
 *
 * It trusts nothing about how those runs were chosen. It checks for itself that they cover what a
 * safe verdict needs, so a search that stops early can only make it inconclusive. */
#ifndef RECBENCH_DEPTH_VERDICT_H
#define RECBENCH_DEPTH_VERDICT_H

#include "depth/curve.h"
#include "depth/findings.h"

/* The curve of the runs below `high` that survived, the pilot runs among them. */
struct curve curve_below(const struct findings *findings, unsigned long high);

/* Whether runs that have covered the largest n to try with no overflow must still go on to larger
 * n. */
bool must_go_further(const struct findings *findings);

/* Whether the first overflow may come at another n in another run. Only half of it is trusted. */
bool boundary_moves(struct observations runs);

struct record judge_threshold(struct case_name name, const struct findings *findings);

/* NULL if n completed, and so did every trial size below it, with nothing in those runs that would
 * stand against a safe verdict. Otherwise what stands against that. */
const char *shortfall_from(const struct findings *findings, unsigned long n);

/* The judge of growth shares these. */

/* The first wrong value or crash, or NULL. */
const struct observation *fault_in(struct observations runs);

/* Why the search ended before it was done, with what to set; or NULL. */
const char *why_cut_short(const struct findings *findings);

const char *spike_text(struct observations runs, unsigned long n);

#endif
