/* Finds the shapes of input that deepen a program's stack, by repeating pieces of samples. It knows
 * no grammar. "What explore tries" in docs/checker/reference.md gives the method.
 *
 *     struct shape_search *search = search_samples(oracle, samples);
 *     search_sample_thoroughly(search, &samples.items[2]);    // only if there is a reason to
 *     struct recursions recursions = distinct_recursions(search);
 *     shape_search_free(search);
 */
#ifndef RECBENCH_PROGRAM_EXPLORE_FIND_SHAPES_H
#define RECBENCH_PROGRAM_EXPLORE_FIND_SHAPES_H

#include "program/explore/recursions.h"

struct shape_search;

/* Tries each kind of construct in the samples once. The trial of each sample must be ACCEPTED or
 * OVERFLOWED. The samples must outlive the search and all that it returns. */
struct shape_search *search_samples(struct oracle *oracle, struct samples samples);
void shape_search_free(struct shape_search *search);

/* Goes through one of the samples again, and takes far less in it to be alike. This is for a sample
 * that is known to show a recursion which no shape has deepened. It uses the runs that are left,
 * and counts nothing as untried. */
void search_sample_thoroughly(struct shape_search *search, const struct sample *sample);

/* Returns one shortened shape for each recursion that has been found so far. The search may go on
 * afterwards. The caller frees `items`. */
struct recursions distinct_recursions(struct shape_search *search);

/* Returns every shape that the program accepted or recursed on, duplicates included. Those that
 * recursed come first, and then all of them again, with those that left the stack flat. The caller
 * frees `items`. */
struct inputs shapes_tried(const struct shape_search *search);

#endif
