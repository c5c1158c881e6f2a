/* What the contexts of two documents allow to be compared. */
#ifndef RECBENCH_SCOPE_H
#define RECBENCH_SCOPE_H

#include "model/document.h"

/* NULL if bytes and counts of this build can be gated; else what differs, such as "libc". */
const char *toolchain_difference(const struct context *old, const struct context *new,
                                 const char *build);

/* Whether -f, -s or -b left this case out of a document. */
bool was_not_selected(const struct context *context, struct case_name name);

/* Whether the new document could not have had this case, for want of a compiler that can build it.
 */
bool could_not_be_built(const struct context *old, const struct context *new,
                        struct case_name name);

/* One line on what was and was not compared. */
const char *scope_summary(const struct context *old, const struct context *new,
                          struct names shared_builds, bool skipped_unselected);

#endif
