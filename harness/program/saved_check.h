/* Turns a query about a program into the saved check that a baseline file keeps, and back. */
#ifndef RECBENCH_PROGRAM_SAVED_CHECK_H
#define RECBENCH_PROGRAM_SAVED_CHECK_H

#include "program/program_query.h"
#include "results/saved_exploration.h"

/* Returns the command and its options, as they are saved. The result borrows the program's lists,
 * and the caller sets its folder. */
struct saved_check saved_options_of(const struct program *program, const struct query *query);

/* Does the same, for the check that is saved beside one record of the query's answer. */
struct saved_check saved_check_of(const struct program *program, const struct query *query,
                                  const struct record *record);

/* Returns the query that runs a stored record's check again in `folder`. The query borrows from
 * the record, and the caller owns its list of stacks. */
struct program_query query_of_saved_check(const struct record *stored, const char *folder);

/* Returns the query that a saved exploration asks of each shape. It borrows from `saved`. */
struct program_query query_of_saved_exploration(const struct saved_exploration *saved,
                                                const char *folder);

#endif
