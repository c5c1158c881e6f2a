/* Sums up an exploration. `explore` and `check` both judge by this, so that they always agree. */
#ifndef RECBENCH_PROGRAM_EXPLORE_EXPLORATION_ANSWER_H
#define RECBENCH_PROGRAM_EXPLORE_EXPLORATION_ANSWER_H

#include "program/explore/exploration.h"

/* Safe verdicts on all the shapes do not make a program safe if, for instance, the search for
 * shapes was incomplete. Returns a line for each failed expectation that belongs to no one record.
 * The list is permanent. */
struct names unmet_by_exploration(const struct exploration *result, const struct query *query);

/* Returns a new answer with every record of the exploration, and every failed expectation. */
struct answer exploration_answer(const struct exploration *result, const struct query *query);

/* Says what the exploration covered, in a permanent list. The terminal, `check` and the report all
 * end with these lines. */
struct names coverage_lines(const struct exploration *result);

#endif
