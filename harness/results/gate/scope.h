/* What the contexts of two documents allow to be compared. */
#ifndef RECBENCH_RESULTS_GATE_SCOPE_H
#define RECBENCH_RESULTS_GATE_SCOPE_H

#include "results/document.h"

/* NULL if bytes and counts of this case can be gated; else what differs, such as "libc". */
const char *toolchain_difference(const struct context *old, const struct context *new,
                                 struct case_name name);

/* Whether -f, -s or -b left this case out of a document. */
bool was_not_selected(const struct context *context, struct case_name name);

/* Whether the new document could not have had this case, for want of a compiler that can build it.
 */
bool could_not_be_built(const struct context *old, const struct context *new,
                        struct case_name name);

/* What has been compared so far. */
struct scope {
    struct names whole, partial; /* builds, by whether their bytes and counts were gated */
    struct names differences;    /* why not */
    bool has_whole_program, has_partial_program, skipped_unselected;
};

/* `difference` is what toolchain_difference says of the case. */
void note_scope(struct scope *scope, struct case_name name, const char *difference);

/* One line on what was and was not compared. It frees the scope. */
const char *scope_summary(const struct context *old, const struct context *new,
                          struct scope *scope);

#endif
