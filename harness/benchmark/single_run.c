/* The measures of a case that take one run: its value, and its instructions. */
#include "benchmark/case_measures.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { CALLGRIND_SLOWDOWN = 100, COUNTED_STACK_MARGIN = 16 << 20 };

struct record measure_value(const struct catalog *catalog, const struct built_case *item,
                            unsigned long n, struct limits limits, bool show_streams) {
    struct case_subject *subject = case_open(catalog, item);
    struct job job = job_for(item, n, limits);
    job.print_value = true;
    job.show_streams = show_streams;
    struct bytes digits;
    struct observation run = case_call(subject, job, NULL, &digits);
    struct record record = record_of_run(item->name, MEASURE_VALUE, &run);
    if (run.status == STATUS_OK)
        record.value = permanent_text("%s", digits.data);
    free(digits.data);
    subject->subject.close(&subject->subject);
    return record;
}

static unsigned long total_in(struct bytes profile) {
    static const char label[] = "\ntotals:";
    const char *total = strstr(profile.data, label);
    return total ? strtoul(total + strlen(label), NULL, 10) : 0;
}

struct record measure_instructions(const struct catalog *catalog, const struct built_case *item,
                                   unsigned long n, struct limits limits, struct worker *counter) {
    struct case_subject *subject = case_open(catalog, item);
    struct job job = job_for(item, n, limits);
    struct observation run = case_call(subject, job, NULL, NULL);
    subject->subject.close(&subject->subject);
    struct record record = record_of_run(item->name, MEASURE_INSTRUCTIONS, &run);
    if (run.status != STATUS_OK)
        return record;

    job.kind = JOB_COUNT;
    job.limits.seconds *= CALLGRIND_SLOWDOWN;
    /* That worker holds the thread-local data of every strategy. */
    job.limits.stack_bytes += COUNTED_STACK_MARGIN;
    struct outcome counted = worker_do(counter, &job, (struct bytes){0});
    record.problem = observation_of(&job, &counted).problem;
    /* It has just run well without Valgrind, so a failure here is Valgrind's. */
    if (counted.status != STATUS_OK) {
        record.status = STATUS_INCONCLUSIVE;
        record.cause =
            counted.status == STATUS_INCONCLUSIVE
                ? "Valgrind gave up, as an old one does on a library with clang's DWARF 5"
                : permanent_text(
                      "it runs, but not under Valgrind, which lacks some instructions such "
                      "as AVX-512: %s",
                      *counted.cause ? counted.cause : status_names[counted.status]);
        return record;
    }
    struct bytes profile = worker_output(counter);
    record.instructions = total_in(profile);
    free(profile.data);
    if (!record.instructions)
        record.problem = permanent_text(
            "Callgrind counted nothing: %s must not be stripped of its symbols", counter->path);
    return record;
}
