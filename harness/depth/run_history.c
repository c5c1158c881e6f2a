#include "depth/run_history.h"

#include "depth/curve.h"
#include "base/progress.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { ROOMY_STACK_BYTES = 64 << 20, SURE_ROOM_BYTES = 4096 };

struct logbook logbook_open(struct subject *subject, struct limits limits) {
    return (struct logbook){.subject = subject, .limits = limits};
}

void logbook_close(struct logbook *book) {
    book->subject->close(book->subject);
    free(book->ordinary.items);
    free(book->steady.items);
}

size_t roomy_stack(const struct logbook *book) {
    size_t bytes =
        book->limits.stack_bytes > ROOMY_STACK_BYTES ? book->limits.stack_bytes : ROOMY_STACK_BYTES;
    size_t largest = book->subject->largest_stack;
    return largest && largest < bytes ? largest : bytes;
}

/* A little more than the nearest run took, and the slope before it leads to. */
static double expected_peak(struct evidence runs, unsigned long n) {
    const struct observation *near = last_that(runs, survived, n + 1);
    double slope = curve_of(runs, survived, 0, n + 1).last_slope;
    return near ? 1.02 * ((double)near->peak_stack + slope * (double)(n - near->n)) : 0;
}

struct observation logbook_repeat(struct logbook *book, struct probe probe) {
    probe.limits.memory_bytes = book->limits.memory_bytes;
    probe.limits.seconds = book->limits.seconds;
    probe.expected_peak =
        (size_t)fmin(expected_peak(book->ordinary, probe.n), (double)probe.limits.stack_bytes);
    probe.scans_memory |= book->always_scans && !probe.is_plain;
    probe.tries_damage |= book->always_damages && !probe.is_plain;
    progress_now(book->subject->name, probe.n);
    struct observation run = book->subject->run(book->subject, &probe);
    if (!probe.is_plain)
        APPEND(*(probe.steady ? &book->steady : &book->ordinary), run);
    book->problem = book->problem ?: run.problem;
    return run;
}

/* Code that ran to its end without asking how large its stack was does the same on any other that
 * has room for it. */
static bool stands_for(const struct observation *run, size_t stack_bytes) {
    return run->stack_bytes == stack_bytes ||
           (survived(run->status) && !run->knows_stack_size && !run->doubt &&
            (run->stack_bytes < stack_bytes ||
             run->headroom + stack_bytes >= run->stack_bytes + SURE_ROOM_BYTES));
}

struct observation logbook_run(struct logbook *book, struct probe probe) {
    struct evidence runs = probe.steady ? book->steady : book->ordinary;
    size_t stack_bytes = probe.limits.stack_bytes;
    for (const struct observation *each = runs.items; each < runs.items + runs.count; each++)
        if (each->n == probe.n && (each->status == STATUS_TIMEOUT || stands_for(each, stack_bytes)))
            return as_if_on(*each, stack_bytes);
    return logbook_repeat(book, probe);
}
