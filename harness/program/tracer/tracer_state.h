/* What the tracer knows during one run. The event loop in tracer.c owns it, and lends it to the
 * modules that handle each kind of event. */
#ifndef RECBENCH_PROGRAM_TRACER_TRACER_STATE_H
#define RECBENCH_PROGRAM_TRACER_TRACER_STATE_H

#include "base/watchdog.h"
#include "program/tracer/launch.h"
#include "program/tracer/output.h"
#include "program/tracer/stack_watch.h"
#include "program/tracer/threads.h"

struct tracer {
    const struct launch *launch;
    struct tracer_report *report;

    struct threads threads;
    struct output output;
    struct stack_watch stacks;
    /* The next stack that the program maps goes below this. It is 0 if stacks are not measured. */
    uintptr_t placement_ceiling;

    pid_t first_process;
    bool has_seen_exec;
    bool first_process_has_ended;
    bool has_overflowed; /* the run may go on a little, so that a runtime can print its frames */
    bool is_finished;

    struct watchdog watchdog;
    bool had_event;   /* since the limits were last checked */
    int idle_periods; /* how many checks in a row have found the whole program asleep */
};

/* Makes the event loop stop. If this is called twice, the first ending is kept. */
static inline void finish_run(struct tracer *tracer, enum tracer_ending ending) {
    if (!tracer->is_finished)
        tracer->report->ending = ending;
    tracer->is_finished = true;
}

#endif
