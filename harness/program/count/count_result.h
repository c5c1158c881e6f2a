/* What a finished count of recursion says: a record for each untested recursion, and the sentences
 * that end the output of `explore`. */
#ifndef RECBENCH_PROGRAM_COUNT_COUNT_RESULT_H
#define RECBENCH_PROGRAM_COUNT_COUNT_RESULT_H

#include "program/program_query.h"

struct recursion_count;

/* The owner frees the `items` of each list. The texts are permanent. */
struct count_result {
    struct records untested; /* one for each cycle, with the expectation that it fails, if any */
    struct names unmet;      /* the failed expectations that belong to no one record */
    struct names sentences;  /* what the count found, for a line each */
    struct names gaps;       /* sentences on what could not be counted, for the very last line */
};

/* Adds to the lists. `asked` is what the exploration asks of each shape. */
void add_result_of_count(struct recursion_count *count, const struct program_query *asked,
                         struct count_result *result);

#endif
