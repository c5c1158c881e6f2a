/* The measures that take one run: stack and heap, the value, and instructions. */
#include "base/fail.h"
#include "base/text.h"
#include "measure/measures.h"
#include "results/record.h"
#include "run/run.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { CALLGRIND_SLOWDOWN = 100 };

json_t *measure_stack(const struct implementation *item, unsigned long n, struct limits limits) {
    struct job job = job_for(item, n, limits);
    job.painted_bytes = USUAL_PAINT_BYTES;
    job.twice = true;
    struct outcome outcome = run_checked(job);
    json_t *record = record_of_run(item, "stack", n, &outcome);
    if (outcome.status != RUN_OK)
        return record;
    record_set_count(record, "peak_stack_bytes", outcome.peak_stack);
    record_set_count(record, "peak_heap_bytes", outcome.peak_heap);
    record_set_count(record, "allocations", outcome.allocations);
    /* With no reference, only a baseline can notice that every strategy's value has changed. */
    if (!catalog_function(item->function)->reference)
        record_set_text(record, "value_digest", text_of("%016" PRIx64, outcome.digest).chars);
    return record;
}

json_t *measure_value(const struct implementation *item, unsigned long n, struct limits limits,
                      bool show_streams) {
    struct job job = job_for(item, n, limits);
    job.print_value = true;
    job.show_streams = show_streams;
    char *digits;
    size_t length;
    struct outcome outcome = run_with_output(job, &digits, &length);
    json_t *record = record_of_run(item, "value", n, &outcome);
    if (outcome.status == RUN_OK)
        record_set_text(record, "value", digits);
    free(digits);
    return record;
}

json_t *measure_instructions(const struct implementation *item, unsigned long n,
                             struct limits limits) {
    struct job job = job_for(item, n, limits);
    struct outcome outcome = run_checked(job);
    if (outcome.status != RUN_OK)
        return record_of_run(item, "instructions", n, &outcome);

    job.kind = JOB_COUNT;
    job.limits.seconds *= CALLGRIND_SLOWDOWN;
    char *profile;
    size_t length;
    outcome = run_with_output(job, &profile, &length);
    json_t *record = record_of_run(item, "instructions", n, &outcome);
    if (outcome.status == RUN_OK) {
        static const char label[] = "\ntotals:";
        const char *total = strstr(profile, label);
        unsigned long count = total ? strtoul(total + strlen(label), NULL, 10) : 0;
        if (!count)
            fail("Callgrind counted nothing: this program must not be stripped of its symbols");
        record_set_count(record, "instructions", count);
    }
    free(profile);
    return record;
}
