/* The views show results to people, on stdout. They neither measure nor judge anything. Every text
 * that they return is permanent. A cycle is the frames that repeat in a recursion: one level of it.
 */
#ifndef RECBENCH_CLI_VIEWS_H
#define RECBENCH_CLI_VIEWS_H

#include "benchmark/call_trace.h"
#include "benchmark/listing.h"
#include "cli/selection.h"
#include "cli/table.h"
#include "cli/view_cells.h"
#include "program/explore/exploration.h"
#include "results/cycle_listing.h"
#include "results/gate/check_result.h"

/* ---- The output of each command */

void view_list(struct cases cases);
void view_stack(struct records records);
void view_time(struct cases cases, struct records records, const char *reference_strategy);
void view_growth(const struct selection *selection, struct records records);
void view_threshold(struct records records);
void view_shapes(const struct exploration *result);
void view_call_trace(struct case_name name, unsigned long n, const struct call_trace *trace);

/* What --markdown and --all ask for. */
struct gate_style {
    bool markdown;
    bool lists_all;
};
void view_comparison(const struct comparison *comparison, struct gate_style style);
void view_check(const struct check *check, struct gate_style style);

/* `is_first` says that no listing was printed before this one, so no blank line is needed. */
void view_asm(const struct built_case *item, struct listing listing, bool is_first);

/* ---- Parts that several views share */

const char *verdict_text(const struct record *record);

/* Returns the name of the subject, or of the process that overflowed if the subject started it. */
const char *owner_of_cycle(const struct record *record);

/* Fills in two cells: a threshold's stack, and its verdict. */
void add_verdict(struct table *table, const struct record *record);

/* Returns the remarks that go beside a threshold's verdict. The text may be empty. */
const char *note_text(const struct record *record);

/* Prints the cycle of each subject that overflows, once however many stacks it overflows. */
void view_cycles(struct records records);

/* Prints the frames of a cycle. */
void view_cycle(struct cycle cycle, bool markdown);

/* Returns a text such as "672 B", or "an unknown number of bytes". */
const char *cycle_size_text(struct cycle cycle);

#endif
