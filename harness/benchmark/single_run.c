/* The measures of a case that need no search: its value, and its count of instructions. */
#include "benchmark/case_measures.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Code runs up to about this many times slower under Callgrind, so its time limit grows as much. */
enum { CALLGRIND_SLOWDOWN = 100 };

/* The counting worker holds the thread-local data of every strategy, which takes room on the stack.
 * With this much more stack, a run that fitted in the case's own worker still fits. */
enum { EXTRA_STACK_BYTES_FOR_COUNTING = 16 << 20 };

/* `output` is as for case_call. */
static struct observation call_once(const struct catalog *catalog, const struct built_case *item,
                                    struct job job, struct bytes *output) {
    struct case_subject *subject = case_open(catalog, item);
    struct outcome *no_outcome = NULL;
    struct observation run = case_call(subject, job, no_outcome, output);
    subject->subject.close(&subject->subject);
    return run;
}

struct record measure_value(const struct catalog *catalog, const struct built_case *item,
                            unsigned long n, struct limits limits, bool show_streams) {
    struct job job = job_for(item, n, limits);
    job.print_value = true;
    job.show_streams = show_streams;
    struct bytes digits;
    struct observation run = call_once(catalog, item, job, &digits);

    struct record record = record_of_run(item->name, MEASURE_VALUE, &run);
    if (run.status == STATUS_OK)
        record.value = permanent_text("%s", digits.data);
    free(digits.data);
    return record;
}

/* The total in the profile that Callgrind has just written, or 0 if it has none. */
static unsigned long instructions_counted_by(const struct worker *counter) {
    static const char label[] = "\ntotals:";
    struct bytes profile = worker_output(counter);
    const char *total = strstr(profile.data, label);
    unsigned long instructions = total ? strtoul(total + strlen(label), NULL, 10) : 0;
    free(profile.data);
    return instructions;
}

static const char *why_valgrind_failed(const struct outcome *counted) {
    if (counted->status == STATUS_INCONCLUSIVE)
        return "Valgrind gave up, as an old one does on a library with clang's DWARF 5";
    const char *ending = counted->cause[0] != '\0' ? counted->cause : status_names[counted->status];
    return permanent_text(
        "it runs, but not under Valgrind, which lacks some instructions such as AVX-512: %s",
        ending);
}

struct record measure_instructions(const struct catalog *catalog, const struct built_case *item,
                                   unsigned long n, struct limits limits, struct worker *counter) {
    /* An ordinary run comes first. It checks the value, and holds the case to the real limits. */
    struct job job = job_for(item, n, limits);
    struct bytes *no_output = NULL;
    struct observation run = call_once(catalog, item, job, no_output);
    struct record record = record_of_run(item->name, MEASURE_INSTRUCTIONS, &run);
    if (run.status != STATUS_OK)
        return record;

    job.kind = JOB_INSTRUCTIONS;
    job.limits.seconds *= CALLGRIND_SLOWDOWN;
    job.limits.stack_bytes += EXTRA_STACK_BYTES_FOR_COUNTING;
    struct outcome counted = worker_do(counter, &job, NO_JOB_INPUT);
    record.problem = observation_of(&job, &counted).problem;
    if (counted.status != STATUS_OK) {
        /* The case has just run well without Valgrind, so this failure is not the case's. */
        record.status = STATUS_INCONCLUSIVE;
        record.cause = why_valgrind_failed(&counted);
        return record;
    }

    record.instructions = instructions_counted_by(counter);
    if (record.instructions == 0)
        record.problem = permanent_text(
            "Callgrind counted nothing: %s must not be stripped of its symbols", counter->path);
    return record;
}
