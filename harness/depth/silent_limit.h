/* Finds the depth limit of a program that gives no sign of having reached it.
 *
 * A fuzzing harness prints nothing and always exits with 0, so all of its runs seem to complete.
 * But if its recursion deepens with n, and then stays at exactly one depth however large n gets, it
 * has a limit. The same goes for a later pass, such as a printer, that cuts its output short. */
#ifndef RECBENCH_DEPTH_SILENT_LIMIT_H
#define RECBENCH_DEPTH_SILENT_LIMIT_H

#include "depth/search.h"

/* If the findings show such a limit, this finds its n, and turns the completed runs from there on
 * into refusals. The largest n that completed must already have been run with damaged input. The
 * runs that this makes may overflow, like any others. */
void find_silent_limit(struct search *search);

/* Whether a threshold's refusal is such a limit. Its recursion was seen, although it may have been
 * too shallow to raise the peak, and so to give a cycle. */
bool has_silent_limit(const struct record *record);

#endif
