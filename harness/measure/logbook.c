#include "measure/logbook.h"

#include "analysis/evidence.h"
#include "analysis/growth.h"
#include "model/memory.h"

#include <math.h>
#include <stdlib.h>

enum { ROOMY_STACK_BYTES = 64 << 20 };

struct logbook logbook_open(struct subject *subject, struct limits limits) {
    return (struct logbook){.subject = subject, .limits = limits};
}

void logbook_close(struct logbook *book) {
    book->subject->close(book->subject);
    free(book->ordinary.items);
    free(book->close_up.items);
}

size_t roomy_stack(const struct logbook *book) {
    size_t bytes =
        book->limits.stack_bytes > ROOMY_STACK_BYTES ? book->limits.stack_bytes : ROOMY_STACK_BYTES;
    size_t largest = book->subject->largest_stack;
    return largest && largest < bytes ? largest : bytes;
}

/* A little over the line through the nearest two runs. */
static double expected_peak(struct evidence runs, unsigned long n) {
    const struct observation *near = last_that(runs, survived, n + 1);
    const struct observation *far = near ? last_that(runs, survived, near->n - near->n / 4) : NULL;
    if (!near)
        return 0;
    double peak = (double)near->peak_stack;
    if (far && far->peak_stack + USUAL_NOISE_BYTES < near->peak_stack)
        peak +=
            (peak - (double)far->peak_stack) / (double)(near->n - far->n) * (double)(n - near->n);
    return 1.02 * peak;
}

struct observation logbook_probe(struct logbook *book, struct probe probe) {
    probe.limits.memory_bytes = book->limits.memory_bytes;
    probe.limits.seconds = book->limits.seconds;
    double expected = expected_peak(book->ordinary, probe.n);
    /* With no ordinary run near n, the close-up may know more. */
    if (n_of(last_that(book->ordinary, survived, probe.n + 1)) + 1 <= probe.n / 4)
        expected = fmax(expected, expected_peak(book->close_up, probe.n));
    probe.expected_peak = (size_t)fmin(expected, (double)probe.limits.stack_bytes);
    struct observation run = book->subject->run(book->subject, &probe);
    APPEND(*(probe.steady ? &book->close_up : &book->ordinary), run);
    return run;
}

/* Code that ran to its end without asking how large its stack was does the same on a larger one. */
static bool stands_for(const struct observation *run, unsigned long n, size_t stack_bytes) {
    return run->n == n && (run->stack_bytes == stack_bytes ||
                           (run->stack_bytes < stack_bytes && survived(run->status) &&
                            !run->knows_stack_size && !run->doubt));
}

static bool timed_out(enum status status) {
    return status == STATUS_TIMEOUT;
}

struct observation logbook_run(struct logbook *book, unsigned long n, size_t stack_bytes) {
    for (size_t i = 0; i < book->ordinary.count && !book->subject->may_vary; i++) {
        struct observation run = book->ordinary.items[i];
        if (stands_for(&run, n, stack_bytes)) {
            run.headroom += stack_bytes - run.stack_bytes;
            run.stack_bytes = stack_bytes;
            return run;
        }
    }
    const struct observation *slow = first_that(book->ordinary, timed_out, 0);
    if (n_of(first_that(book->close_up, timed_out, 0)) < n_of(slow))
        slow = first_that(book->close_up, timed_out, 0);
    return n_of(slow) <= n
               ? *slow
               : logbook_probe(book, (struct probe){n, .limits.stack_bytes = stack_bytes});
}

struct observation run_first_descent(struct logbook *book, unsigned long n, size_t stack_bytes,
                                     bool ignores_clock) {
    struct probe probe = {.n = n, .limits = book->limits};
    probe.limits.stack_bytes = stack_bytes;
    /* Long enough to touch every page of the stack. */
    if (!ignores_clock)
        probe.limits.seconds =
            fmin(probe.limits.seconds, 0.25 * (1 + (double)stack_bytes / ROOMY_STACK_BYTES));
    return book->subject->run(book->subject, &probe);
}

/* A step at a small n is only a path that is first taken there. A later one may be a stair. */
static bool rose_late(struct evidence runs) {
    const struct observation *last = last_that(runs, completed, NONE);
    const struct observation *early = last_that(runs, completed, last->n / 4 + 1);
    return early && last->peak_stack > early->peak_stack + STEADY_NOISE_BYTES;
}

void take_close_up(struct logbook *book, const struct goal *goal, const struct request *request,
                   bool longer) {
    size_t stack_bytes = roomy_stack(book), known = book->close_up.count;
    for (unsigned long n; (n = next_close_up_n(book->close_up, goal, longer)) != NONE;)
        logbook_probe(
            book, (struct probe){
                      .n = n, .limits.stack_bytes = stack_bytes, .steady = true, .twice = true});
    struct shape shape = shape_of_close_up(book->close_up);
    if (!known && goal->exponential && !goal->is_fixed && shape.kind < GROWTH_LINEAR &&
        shape.to_n == EXPONENTIAL_REACH && rose_late(book->close_up)) {
        struct observation far =
            run_first_descent(book, stack_bytes / 4, stack_bytes, request->ignores_clock);
        if (overflowed(far.status))
            APPEND(book->close_up, far);
    }
}
