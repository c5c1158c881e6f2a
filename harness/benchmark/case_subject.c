#include "benchmark/case_subject.h"

#include "base/memory.h"
#include "benchmark/agreement.h"
#include "benchmark/worker_backtrace.h"

#include <stdlib.h>
#include <unistd.h>

/* Enough paint for a shallow run. A deeper one than expected is repeated with more. */
enum { USUAL_PAINT_BYTES = 16 * 1024 };

#define AS_A_PROGRAM ", whose stack recbench cannot see from here. Measure it as a program"

struct job job_for(const struct built_case *item, unsigned long n, struct limits limits) {
    struct job job = {.kind = JOB_CALL, .n = n, .limits = limits};
    snprintf(job.strategy, sizeof job.strategy, "%s", item->name.strategy);
    return job;
}

struct observation observation_of(const struct job *job, const struct outcome *outcome) {
    static const char *const other_stacks[] = {
        [OTHER_THREAD] = "it runs code on a thread of its own" AS_A_PROGRAM,
        [OTHER_COROUTINE] = "it runs code in a coroutine or a callback" AS_A_PROGRAM,
        [OTHER_SIGNAL_STACK] = "it runs code in a signal handler" AS_A_PROGRAM,
        [OTHER_PROCESS] = "it runs code in a child process" AS_A_PROGRAM,
    };

    const char *advice = outcome->status == STATUS_OVERFLOW && job->n == 0
                             ? "it overflows even at n = 0: check the base case"
                             : NULL;
    return (struct observation){
        .n = job->n,
        .stack_bytes = job->limits.stack_bytes,
        .status = outcome->status,
        .cause = *outcome->cause ? permanent_text("%s", outcome->cause) : advice,
        .peak_stack = outcome->peak_stack,
        .headroom = outcome->headroom,
        .least_room = job->limits.stack_bytes - outcome->reserve - outcome->peak_stack,
        .seconds = outcome->seconds,
        .of_case = {outcome->peak_heap, outcome->allocations, outcome->digest},
        .reserve = outcome->reserve,
        .knows_stack_size = outcome->asked_stack_size || outcome->was_denied_stack_room,
        .doubt = other_stacks[outcome->other_stack % COUNT_OF(other_stacks)],
        .has_unseen_stack = outcome->other_stack != OTHER_STACK_NONE,
        .problem = outcome->worker_failed ? permanent_text("%s", outcome->cause) : NULL,
    };
}

static struct worker *worker_for(struct case_subject *subject, const struct job *job) {
    return subject->own.path && !job->call_trace_lines ? &subject->own : &subject->shared;
}

/* Runs it again in the copy that touches every page of every frame. That can make a frame larger,
 * by half at most, so only a greater difference than that is stack which was never written. */
static void look_for_unwritten_stack(struct case_subject *subject, const struct job *job,
                                     struct observation *seen) {
    struct job again = job_for(subject->item, job->n, job->limits);
    again.uses_flat_heap = job->uses_flat_heap;
    struct outcome page_touching = worker_do(&subject->page_touching, &again, (struct bytes){0});
    size_t room = seen->stack_bytes - seen->reserve;
    size_t explained = seen->peak_stack * 3 / 2 + 2 * (size_t)getpagesize();
    if (page_touching.status == STATUS_OVERFLOW && explained < room) {
        seen->status = STATUS_OVERFLOW;
        seen->cause = "a frame reaches past the stack's end, although it is not written that far";
    } else if (page_touching.status == STATUS_OVERFLOW) {
        seen->doubt = "it overflows when every page of its frames is touched";
    } else if (survived(page_touching.status) && page_touching.peak_stack > explained) {
        seen->peak_stack = page_touching.peak_stack;
        seen->headroom = page_touching.headroom;
        seen->least_room = room - page_touching.peak_stack;
    }
}

static struct observation checked(struct case_subject *subject, const struct job *job,
                                  struct outcome *outcome) {
    if (outcome->status == STATUS_OK && !subject->item->function->has_reference)
        agreement_check(subject->catalog, subject->item, &subject->shared, job, outcome);
    struct observation seen = observation_of(job, outcome);
    if (survived(seen.status) && subject->page_touching.path && !job->call_trace_lines)
        look_for_unwritten_stack(subject, job, &seen);
    return seen;
}

struct observation case_call(struct case_subject *subject, struct job job, struct outcome *outcome,
                             struct bytes *output) {
    struct worker *worker = worker_for(subject, &job);
    struct outcome own_outcome = worker_do(worker, &job, (struct bytes){0});
    if (output)
        *output = worker_output(worker);
    if (outcome)
        *outcome = own_outcome;
    return checked(subject, &job, &own_outcome);
}

static struct observation run_case(struct subject *base, const struct run_request *request) {
    struct case_subject *subject = (struct case_subject *)base;
    struct job job = job_for(subject->item, request->n, request->limits);
    job.uses_flat_heap = request->uses_flat_heap;
    job.calls_twice = request->calls_twice;
    job.painted_bytes = request->expected_peak + USUAL_PAINT_BYTES;
    struct worker *worker = worker_for(subject, &job);
    struct outcome outcome = worker_do(worker, &job, (struct bytes){0});
    while (survived(outcome.status) && outcome.paint_too_thin) {
        job.painted_bytes = outcome.peak_stack + USUAL_PAINT_BYTES;
        outcome = worker_do(worker, &job, (struct bytes){0});
    }
    struct observation seen = checked(subject, &job, &outcome);
    if (request->backtrace && seen.status == STATUS_OVERFLOW) {
        job.painted_bytes = 0;
        seen.backtrace = worker_backtrace(worker, &job);
    }
    return seen;
}

static void close_case(struct subject *base) {
    struct case_subject *subject = (struct case_subject *)base;
    worker_close(&subject->shared);
    worker_close(&subject->own);
    worker_close(&subject->page_touching);
    free(subject);
}

static struct worker worker_if_built(char *path) {
    if (access(path, F_OK) == 0)
        return worker_at(path, WORKER_FOR_BYTES);
    free(path);
    return (struct worker){0};
}

void case_switch(struct case_subject *subject, const struct built_case *item) {
    unsigned long range = item->range ? item->range : item->function->range;
    subject->subject = (struct subject){.name = item->name,
                                        .range = range < LARGEST_N ? range : LARGEST_N,
                                        .largest_size = largest_size(item->function),
                                        .exponential = item->exponential,
                                        .lacks_reference = !item->function->has_reference,
                                        .run = run_case,
                                        .close = close_case};
    subject->item = item;
    worker_close(&subject->own);
    worker_close(&subject->page_touching);
    subject->own = worker_if_built(case_file_path(item, "worker"));
    subject->page_touching = worker_if_built(page_touching_worker_path(item));
}

struct case_subject *case_open(const struct catalog *catalog, const struct built_case *item) {
    struct case_subject *subject = resize(NULL, 1, sizeof *subject);
    *subject = (struct case_subject){
        .catalog = catalog, .shared = worker_at(shared_worker_path(item), WORKER_FOR_BYTES)};
    case_switch(subject, item);
    return subject;
}

double case_result_bytes(const struct built_case *item, unsigned long n) {
    if (!item->function->has_result_bits)
        return 0;
    struct worker worker = worker_at(shared_worker_path(item), WORKER_FOR_BYTES);
    struct job job = {.kind = JOB_RESULT_SIZE, .n = n};
    double bytes = worker_do(&worker, &job, (struct bytes){0}).result_bytes;
    worker_close(&worker);
    return bytes;
}
