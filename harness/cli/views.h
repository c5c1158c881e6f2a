/* Shows data to people, on stdout. Nothing here measures or decides. */
#ifndef RECBENCH_CLI_VIEWS_H
#define RECBENCH_CLI_VIEWS_H

#include "benchmark/call_trace.h"
#include "benchmark/listing.h"
#include "cli/selection.h"
#include "cli/table.h"
#include "program/explore/exploration.h"
#include "results/gate/check_result.h"

void view_list(struct cases cases);
void view_stack(struct records records);
void view_time(struct cases cases, struct records records, const char *reference_strategy);

void view_growth(const struct selection *selection, struct records records);
void view_threshold(struct records records);
void view_shapes(const struct exploration *result);

/* The last line of `explore`: what it rests on. */
const char *basis_text(const struct exploration *result);

void view_call_trace(struct case_name name, unsigned long n, const struct call_trace *trace);
void view_comparison(const struct comparison *comparison, bool markdown);
void view_check(const struct check *check, bool markdown);

/* What the views share. */

/* Those that are better, new or not gated. */
void view_harmless_changes(const struct comparison *comparison, bool markdown);

/* A change to a threshold, as a sentence. */
const char *change_text(const struct change *change);

/* Prints "One level of calc WHEN 64 B:" and the frames, if the record has a cycle. */
void view_level(const struct record *record, const char *when, bool markdown);

const char *verdict_text(const struct record *record);

/* Starts a table with the columns that name a record's subject, and fills them in for one row. */
struct table table_of_subjects(struct records records);
void add_subject(struct table *table, struct case_name name);

/* The subject, or the process of its that overflowed. */
const char *owner_of_cycle(const struct record *record);

/* Fills in two cells: a threshold's stack, and its verdict. */
void add_verdict(struct table *table, const struct record *record);

/* What else there is to say of a threshold; it may be empty. */
const char *note_text(const struct record *record);

/* Leaves out what is nested deepest in <> and (), until the name fits beside the other columns. */
const char *short_name(const char *name);

/* Prints the cycle of each subject that overflows, once however many stacks it overflows. */
void view_cycles(struct records records);

/* Prints one turn of a recursion. */
void view_cycle(struct cycle cycle, bool markdown);

/* "672 B", or "an unknown number of bytes". */
const char *cycle_size_text(struct cycle cycle);

void view_asm(const struct built_case *item, struct listing listing, bool is_first);

#endif
