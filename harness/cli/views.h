/* Shows data to people, on stdout. Nothing here measures or decides. */
#ifndef RECBENCH_VIEWS_H
#define RECBENCH_VIEWS_H

#include "base/catalog.h"
#include "base/text.h"
#include "measure/trace.h"

#include <jansson.h>

void view_list(struct cases cases);
void view_stack(const json_t *records);
void view_growth(struct cases cases, const json_t *records);
void view_threshold(const json_t *records);
void view_time(const json_t *records);

void view_trace(const struct implementation *item, unsigned long n, const struct trace *trace);
void view_comparison(const json_t *comparison, bool markdown);

/* The measured class, or "faster than linear"; empty if the fit failed. */
const char *growth_text(const json_t *record);

/* "crashed: aborted (SIGABRT)" */
struct text status_text(const json_t *record);

#endif
