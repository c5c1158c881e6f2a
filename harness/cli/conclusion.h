/* How every measuring command ends. */
#ifndef RECBENCH_CLI_CONCLUSION_H
#define RECBENCH_CLI_CONCLUSION_H

#include "cli/options.h"
#include "cli/selection.h"
#include "depth/answer.h"

/* Says which functions had no reference, and which link code that no build compiled. */
void note_limits_of(const struct selection *selection);

/* Fails if a measure could not be taken. */
void fail_on_any_problem(struct records records);

/* Names each case that was wrong or crashed, once. */
enum exit_code name_faults(struct records records);

/* The same, and then each expectation that failed. */
enum exit_code conclude(struct answer answer);

/* As a document, on stdout. It frees the context. */
void print_results(struct context context, struct records records);

/* With --json, prints the records as a document and returns true. */
bool printed_as_json(const struct options *options, const struct selection *selection,
                     struct records records);

#endif
