/* The scope of a comparison is what the two documents allow to be compared. It is narrower if they
 * were made by different toolchains, or from different selections of cases. */
#ifndef RECBENCH_RESULTS_GATE_SCOPE_H
#define RECBENCH_RESULTS_GATE_SCOPE_H

#include "results/document.h"

/* Returns NULL if the bytes and counts of this case can be gated. Otherwise it names what differs
 * between the two toolchains, such as "libc". */
const char *toolchain_difference(const struct context *old, const struct context *new,
                                 struct case_name name);

/* Whether -f, -s or -b left this case out of a document. */
bool was_not_selected(const struct context *context, struct case_name name);

/* Whether the new document lacks this case because no compiler was there that could build it. */
bool could_not_be_built(const struct context *old, const struct context *new,
                        struct case_name name);

/* What has been compared so far. "Fully gated" includes bytes and counts, and "partly gated" does
 * not. Start from {0}, and end with scope_free. */
struct scope {
    struct names fully_gated_builds;
    struct names partly_gated_builds;
    bool has_fully_gated_program;
    bool has_partly_gated_program;
    struct names differences; /* why some cases were only partly gated */
    bool skipped_unselected;
};

/* Notes that a case was compared. `difference` is what differs between its toolchains, or NULL. */
void scope_add_case(struct scope *scope, struct case_name name, const char *difference);

/* Returns one permanent line that says what was and was not compared. */
const char *scope_summary(const struct context *old, const struct context *new,
                          const struct scope *scope);

/* Whether that line says anything that could bear on a failure. */
bool scope_has_caveat(const struct context *old, const struct context *new,
                      const struct scope *scope);

void scope_free(struct scope *scope);

#endif
