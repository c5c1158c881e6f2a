/* The further runs that a program needs before anything safe is said of it. */
#ifndef RECBENCH_DEPTH_CONFIRMATION_H
#define RECBENCH_DEPTH_CONFIRMATION_H

#include "depth/search.h"

/* Runs an n that completed once more. It scans the memory for stacks that were not watched and, if
 * asked, tries damage to the input. If either shows that earlier runs may have been misread, it has
 * the history do so in every run, and returns false: the search must start again. */
bool confirm_completion(struct search *search, unsigned long n, bool tries_damage);

/* Runs the first refusal and the largest n without the tracer. */
void compare_with_plain_runs(struct search *search);

#endif
