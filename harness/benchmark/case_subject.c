/* Turns a run request into jobs for a case's workers, and their outcomes into an observation. */
#include "benchmark/case_subject.h"

#include "base/memory.h"
#include "benchmark/agreement.h"
#include "benchmark/worker_backtrace.h"

#include <stdlib.h>
#include <unistd.h>

/* A worker finds a run's peak by painting the stack with a pattern first, and then looking for the
 * deepest byte that changed. Painting takes time, so only this much is painted beyond the peak that
 * is expected. A run that goes deeper than the paint is repeated with more. */
enum { SPARE_PAINT_BYTES = 16 * 1024 };

struct job job_for(const struct built_case *item, unsigned long n, struct limits limits) {
    struct job job = {.kind = JOB_CALL, .n = n, .limits = limits};
    snprintf(job.strategy, sizeof job.strategy, "%s", item->name.strategy);
    return job;
}

/* ---- From an outcome to an observation */

/* The end of each message in the table below. */
#define AS_A_PROGRAM ", whose stack recbench cannot see from here. Measure it as a program"

/* Why a run that used this other stack cannot show that the case is safe; or NULL. */
static const char *doubt_about(enum other_stack other_stack) {
    static const char *const doubts[] = {
        [OTHER_STACK_NONE] = NULL,
        [OTHER_THREAD] = "it runs code on a thread of its own" AS_A_PROGRAM,
        [OTHER_COROUTINE] = "it runs code in a coroutine or a callback" AS_A_PROGRAM,
        [OTHER_SIGNAL_STACK] = "it runs code in a signal handler" AS_A_PROGRAM,
        [OTHER_PROCESS] = "it runs code in a child process" AS_A_PROGRAM,
    };
    /* A faulty case can overwrite its outcome, so the index is kept inside the table. */
    return doubts[other_stack % COUNT_OF(doubts)];
}

static const char *cause_of(const struct job *job, const struct outcome *outcome) {
    if (outcome->cause[0] != '\0')
        return permanent_text("%s", outcome->cause);
    if (outcome->status == STATUS_OVERFLOW && job->n == 0)
        return "it overflows even at n = 0: check the base case";
    return NULL;
}

struct observation observation_of(const struct job *job, const struct outcome *outcome) {
    return (struct observation){
        .n = job->n,
        .stack_bytes = job->limits.stack_bytes,
        .status = outcome->status,
        .cause = cause_of(job, outcome),
        .peak_stack = outcome->peak_stack,
        .headroom = outcome->headroom,
        .least_room = job->limits.stack_bytes - outcome->reserve - outcome->peak_stack,
        .seconds = outcome->seconds,
        .of_case = {.peak_heap = outcome->peak_heap,
                    .allocations = outcome->allocations,
                    .digest = outcome->digest},
        .reserve = outcome->reserve,
        .knows_stack_size = outcome->asked_stack_size || outcome->was_denied_stack_room,
        .doubt = doubt_about(outcome->other_stack),
        .has_unseen_stack = outcome->other_stack != OTHER_STACK_NONE,
        .problem = outcome->worker_failed ? permanent_text("%s", outcome->cause) : NULL,
    };
}

/* ---- Running and checking */

static bool wants_call_trace(const struct job *job) {
    return job->call_trace_lines > 0;
}

/* Only the shared worker holds the traced copies of the cases. */
static struct worker *worker_for(struct case_subject *subject, const struct job *job) {
    if (subject->own.path && !wants_call_trace(job))
        return &subject->own;
    return &subject->shared;
}

/* The code that touches pages can make a frame larger, by half at most. This is the highest peak
 * that such growth alone could explain, with two pages to spare. */
static size_t peak_explained_by_page_touching(size_t usual_peak) {
    return usual_peak * 3 / 2 + 2 * (size_t)getpagesize();
}

/* A frame that is reserved but not written leaves no mark on the stack. So this repeats the job in
 * the worker that touches every page, and corrects `seen` if that run goes much deeper. */
static void look_for_unwritten_stack(struct case_subject *subject, const struct job *job,
                                     struct observation *seen) {
    struct job repeat = job_for(subject->item, job->n, job->limits);
    repeat.uses_flat_heap = job->uses_flat_heap;
    struct outcome touched = worker_do(&subject->page_touching, &repeat, NO_JOB_INPUT);

    size_t room = seen->stack_bytes - seen->reserve;
    size_t explained_peak = peak_explained_by_page_touching(seen->peak_stack);
    bool larger_frames_would_fit = explained_peak < room;
    if (touched.status == STATUS_OVERFLOW && larger_frames_would_fit) {
        seen->status = STATUS_OVERFLOW;
        seen->cause = "a frame reaches past the stack's end, although it is not written that far";
    } else if (touched.status == STATUS_OVERFLOW) {
        /* The larger frames alone may have caused this overflow. */
        seen->doubt = "it overflows when every page of its frames is touched";
    } else if (survived(touched.status) && touched.peak_stack > explained_peak) {
        /* The first run missed an unwritten frame, so the second has the true figures. */
        seen->peak_stack = touched.peak_stack;
        seen->headroom = touched.headroom;
        seen->least_room = room - touched.peak_stack;
    }
}

/* Makes the checks that take further runs. The worker has already compared the value with the
 * reference implementation's, if there is one. */
static struct observation checked_observation(struct case_subject *subject, const struct job *job,
                                              struct outcome outcome) {
    if (outcome.status == STATUS_OK && !subject->item->function->has_reference)
        agreement_check(subject->catalog, subject->item, &subject->shared, job, &outcome);
    struct observation seen = observation_of(job, &outcome);
    if (survived(seen.status) && subject->page_touching.path && !wants_call_trace(job))
        look_for_unwritten_stack(subject, job, &seen);
    return seen;
}

struct observation case_call(struct case_subject *subject, struct job job, struct outcome *outcome,
                             struct bytes *output) {
    struct worker *worker = worker_for(subject, &job);
    struct outcome unchecked = worker_do(worker, &job, NO_JOB_INPUT);
    /* The checks give the workers more jobs, which would overwrite the output. */
    if (output)
        *output = worker_output(worker);
    if (outcome)
        *outcome = unchecked;
    return checked_observation(subject, &job, unchecked);
}

/* ---- The subject interface */

static struct observation run_case(struct subject *base, const struct run_request *request) {
    struct case_subject *subject = (struct case_subject *)base;
    struct job job = job_for(subject->item, request->n, request->limits);
    job.uses_flat_heap = request->uses_flat_heap;
    job.calls_twice = request->calls_twice;
    job.painted_bytes = request->expected_peak + SPARE_PAINT_BYTES;

    struct worker *worker = worker_for(subject, &job);
    struct outcome outcome = worker_do(worker, &job, NO_JOB_INPUT);
    while (survived(outcome.status) && outcome.went_past_paint) {
        job.painted_bytes = outcome.peak_stack + SPARE_PAINT_BYTES;
        outcome = worker_do(worker, &job, NO_JOB_INPUT);
    }

    struct observation seen = checked_observation(subject, &job, outcome);
    if (request->backtrace && seen.status == STATUS_OVERFLOW) {
        job.painted_bytes = 0; /* this run is only for the frames, so it needs no peak */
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

/* Takes ownership of the path. If there is no such file, the worker's path is NULL. */
static struct worker worker_if_built(char *path) {
    if (access(path, F_OK) == 0)
        return worker_at(path, WORKER_FOR_BYTES);
    free(path);
    return (struct worker){0};
}

/* A strategy's own range overrides its function's. */
static unsigned long range_of(const struct built_case *item) {
    unsigned long range = item->range ? item->range : item->function->range;
    return range < LARGEST_N ? range : LARGEST_N;
}

void case_switch(struct case_subject *subject, const struct built_case *item) {
    subject->item = item;
    subject->subject = (struct subject){.name = item->name,
                                        .range = range_of(item),
                                        .largest_size = largest_size(item->function),
                                        .exponential = item->exponential,
                                        .lacks_reference = !item->function->has_reference,
                                        .run = run_case,
                                        .close = close_case};
    worker_close(&subject->own);
    worker_close(&subject->page_touching);
    subject->own = worker_if_built(case_file_path(item, "worker"));
    subject->page_touching = worker_if_built(page_touching_worker_path(item));
}

struct case_subject *case_open(const struct catalog *catalog, const struct built_case *item) {
    struct case_subject *subject = resize(NULL, 1, sizeof *subject);
    *subject = (struct case_subject){
        .catalog = catalog,
        .shared = worker_at(shared_worker_path(item), WORKER_FOR_BYTES),
    };
    case_switch(subject, item);
    return subject;
}

double case_result_bytes(const struct built_case *item, unsigned long n) {
    if (!item->function->has_result_bits)
        return 0;
    struct worker worker = worker_at(shared_worker_path(item), WORKER_FOR_BYTES);
    struct job job = {.kind = JOB_RESULT_SIZE, .n = n};
    struct outcome outcome = worker_do(&worker, &job, NO_JOB_INPUT);
    worker_close(&worker);
    return outcome.result_bytes;
}
