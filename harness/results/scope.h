/* What two documents' contexts allow to be compared. */
#ifndef RECBENCH_SCOPE_H
#define RECBENCH_SCOPE_H

#include <jansson.h>
#include <stdbool.h>

struct scope {
    const json_t *old_context, *new_context;
    json_t *strategies;      /* the new context's, by "FUNCTION/STRATEGY" */
    json_t *selected;        /* the new context's names, as "function/NAME" and so on */
    bool skipped_unselected; /* set by scope_excuses, for the summary */
};

struct scope scope_of(const json_t *old_document, const json_t *new_document);
void scope_free(struct scope *scope);

/* NULL if bytes and counts of this build can be gated; else what differs, such as "libc". */
const char *scope_difference(const struct scope *scope, const char *build);

/* Whether this record's case was not selected for the new document, or lacks its compiler. */
bool scope_excuses(struct scope *scope, const json_t *record);

/* Whether the stack of this record's case is a library's affair, rather than the strategy's. */
bool scope_is_up_to_library(const struct scope *scope, const json_t *record);

/* One line on what was and was not compared, given the builds that the documents share as the
 * keys of an object. The caller frees it. */
char *scope_summary(const struct scope *scope, json_t *shared_builds);

#endif
