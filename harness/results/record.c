#include "results/record.h"

#include "base/fail.h"
#include "run/status.h"

#include <string.h>

json_t *record_new(const struct implementation *item, const char *measure, const char *status) {
    return json_pack("{ss ss ss ss ss}", "function", item->function, "strategy", item->strategy,
                     "build", item->build, "measure", measure, "status", status);
}

json_t *record_of_outcome(const struct implementation *item, const char *measure,
                          const struct outcome *outcome) {
    json_t *record = record_new(item, measure, run_status_name(outcome->status));
    if (outcome->cause[0])
        record_set_text(record, "cause", outcome->cause);
    return record;
}

json_t *record_of_run(const struct implementation *item, const char *measure, unsigned long n,
                      const struct outcome *outcome) {
    json_t *record = record_of_outcome(item, measure, outcome);
    record_set_count(record, "n", n);
    return record;
}

void record_set_text(json_t *record, const char *field, const char *text) {
    json_object_set_new(record, field, json_string(text));
}

void record_set_count(json_t *record, const char *field, unsigned long count) {
    json_object_set_new(record, field, json_integer((json_int_t)count));
}

void record_set_real(json_t *record, const char *field, double value) {
    json_object_set_new(record, field, json_real(value));
}

const char *record_text(const json_t *record, const char *field) {
    const char *text = json_string_value(json_object_get(record, field));
    return text ? text : "";
}

unsigned long record_count(const json_t *record, const char *field) {
    const json_t *value = json_object_get(record, field);
    if (json_is_integer(value))
        return (unsigned long)json_integer_value(value);
    /* Some JSON tools write 1000000 back as 1e+06. */
    double real = json_number_value(value);
    return real > 0 && real < 0x1p63 ? (unsigned long)real : 0;
}

double record_real(const json_t *record, const char *field) {
    return json_number_value(json_object_get(record, field));
}

bool record_has_number(const json_t *record, const char *field) {
    return json_is_number(json_object_get(record, field));
}

bool record_is(const json_t *record, const char *field, const char *text) {
    return strcmp(record_text(record, field), text) == 0;
}

bool record_is_fault(const json_t *record) {
    return record_is(record, "status", run_status_name(RUN_WRONG_VALUE)) ||
           record_is(record, "status", run_status_name(RUN_CRASHED));
}

struct text case_text(const json_t *record) {
    return text_of("%s %s %s", record_text(record, "function"), record_text(record, "strategy"),
                   record_text(record, "build"));
}

int record_order(const json_t *a, const json_t *b) {
    static const char *const names[] = {"function", "strategy", "build", "measure"};
    static const char *const numbers[] = {"n", "stack_limit_bytes"};
    int order = 0;
    for (size_t i = 0; !order && i < COUNT_OF(names); i++)
        order = strcmp(record_text(a, names[i]), record_text(b, names[i]));
    for (size_t i = 0; !order && i < COUNT_OF(numbers); i++) {
        unsigned long left = record_count(a, numbers[i]), right = record_count(b, numbers[i]);
        order = (left > right) - (left < right);
    }
    return order;
}
