/* The parts that the output of `compare` and of `check` share. */
#ifndef RECBENCH_CLI_VIEW_GATE_H
#define RECBENCH_CLI_VIEW_GATE_H

#include "results/gate/comparison.h"

/* ---- Findings, in view_findings.c */

/* Prints each finding, with a blank line after it. */
void view_findings(const struct comparison *comparison, bool markdown);

size_t count_failing_findings(const struct comparison *comparison);

/* Prints a command for the reader to copy, after a label such as "To see it:". */
void view_command(const char *label, const char *command, bool markdown);

/* Prints a line of its own, which in Markdown takes a blank line after it. */
void view_paragraph(const char *text, bool markdown);

/* In Markdown, what is printed between these two calls is folded away under the title. */
void view_fold_start(const char *title);
void view_fold_end(void);

/* ---- Changes that are in no finding, in view_other_changes.c */

/* Sums up what is better, new or not gated, in a line for each kind. */
void view_other_changes(const struct comparison *comparison, bool markdown);

/* ---- The tables of --all, in view_change_tables.c */

void view_worse_changes(const struct comparison *comparison, bool markdown);

/* Prints the changes that do not fail the gate: those that are better, new or not gated. */
void view_harmless_changes(const struct comparison *comparison, bool markdown);

/* Describes a change to a threshold in one sentence. The text is permanent. */
const char *change_text(const struct change *change);

/* Prints "One level of calc WHEN 64 B:" and the frames, if the record has a cycle. */
void view_cycle_with_heading(const struct record *record, const char *when, bool markdown);

#endif
