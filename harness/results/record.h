/* One entry of a results document: a measure of a case. Readers return "" or 0 for a field that
 * is absent or null. */
#ifndef RECBENCH_RECORD_H
#define RECBENCH_RECORD_H

#include "base/text.h"
#include "impl.h"
#include "run/job.h"

#include <jansson.h>

json_t *record_new(const struct implementation *item, const char *measure, const char *status);

/* With the outcome's status, and its cause if it has one. */
json_t *record_of_outcome(const struct implementation *item, const char *measure,
                          const struct outcome *outcome);
json_t *record_of_run(const struct implementation *item, const char *measure, unsigned long n,
                      const struct outcome *outcome);

/* Leaves the field out if the text is NULL or not UTF-8. */
void record_set_text(json_t *record, const char *field, const char *text);
void record_set_count(json_t *record, const char *field, unsigned long count);
void record_set_real(json_t *record, const char *field, double value);

const char *record_text(const json_t *record, const char *field);
unsigned long record_count(const json_t *record, const char *field);
double record_real(const json_t *record, const char *field);
bool record_has_number(const json_t *record, const char *field);
bool record_is(const json_t *record, const char *field, const char *text);

/* A wrong value or a crash: a fault in the code, rather than a finding about it. */
bool record_is_fault(const json_t *record);

/* "sum naive gcc-O2" */
struct text case_text(const json_t *record);

/* Orders by what identifies a record: case, measure, n and stack limit. */
int record_order(const json_t *a, const json_t *b);

#endif
