/* The last steps that the measuring commands share: JSON output, notes on stderr, and the exit
 * code. A fault is a wrong value or a crash. */
#ifndef RECBENCH_CLI_CONCLUSION_H
#define RECBENCH_CLI_CONCLUSION_H

#include "cli/options.h"
#include "cli/selection.h"
#include "depth/answer.h"

/* Notes each selected function that has no reference to check its values, and each that links code
 * which no build compiled. */
void note_caveats(const struct selection *selection);

/* Fails if any record's measure could not be taken. */
void fail_on_any_problem(struct records records);

/* Notes each subject that has a fault, once, and returns the exit code. */
enum exit_code report_faults(struct records records);

/* Does the same, and also notes each expectation that failed. */
enum exit_code conclude(struct answer answer);

/* Prints the records on stdout as a JSON document. It frees the context, but not the records. */
void print_results(struct context context, struct records records);

/* Does the same, with a context that describes the selection and this machine. */
void print_selection_results(const struct options *options, const struct selection *selection,
                             struct records records);

/* Returns the stream for further lines of text. With --json, stdout may hold only the document. */
FILE *stream_for_remarks(const struct options *options);

#endif
