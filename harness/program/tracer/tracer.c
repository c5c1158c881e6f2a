#include "program/tracer/tracer.h"

#include "base/clock.h"
#include "base/memory.h"
#include "program/tracer/events.h"
#include "program/tracer/held_signals.h"
#include "program/tracer/start.h"
#include "program/tracer/tracer_state.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    /* Once the first process has ended, the tracer waits for the others until they have all slept
     * for this many of the watchdog's periods. */
    MOST_IDLE_PERIODS = 5,
    /* No event tells that a process has fallen asleep, so a held signal needs frequent checks. */
    HELD_SIGNAL_PERIOD_MS = 1,
};

/* Finishes the run if it has passed a limit, or if only sleeping processes are left of it. */
static void check_limits(struct tracer *tracer) {
    struct usage usage = threads_usage(&tracer->threads);
    if (usage.is_awake || tracer->had_event)
        tracer->idle_periods = 0;
    else
        tracer->idle_periods++;
    tracer->had_event = false;

    pid_t owner = tracer->launch->owner;
    if (owner != 0 && getppid() != owner) {
        finish_run(tracer, ENDING_CANCELLED);
    } else if (usage.resident_bytes > most_resident_bytes(tracer->launch->limits)) {
        finish_run(tracer, ENDING_OUT_OF_MEMORY);
    } else if (watchdog_expired(&tracer->watchdog, usage.cpu_seconds, usage.is_awake)) {
        finish_run(tracer, ENDING_TIMED_OUT);
    } else if (tracer->first_process_has_ended && tracer->idle_periods >= MOST_IDLE_PERIODS) {
        /* The report keeps the ending of the first process. */
        tracer->report->left_a_process = true;
        tracer->is_finished = true;
    } else if (!tracer->launch->is_untraced) {
        /* A thread can switch stacks without a system call, so it is stopped now and then to see
         * which stack it is on. */
        threads_interrupt_running(&tracer->threads);
    }
}

/* Returns a descriptor that becomes readable when a child has an event, or when the run is
 * cancelled. Both signals are already blocked. */
static int open_signal_descriptor(void) {
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGCHLD);
    sigaddset(&wanted, SIGTERM);
    return signalfd(-1, &wanted, SFD_CLOEXEC);
}

/* SIGCHLD needs no handling here. It only wakes the event loop, which then calls waitpid. */
static void take_own_signal(struct tracer *tracer, int signals) {
    struct signalfd_siginfo received;
    ssize_t bytes = read(signals, &received, sizeof received);
    if (bytes > 0 && received.ssi_signo == SIGTERM)
        finish_run(tracer, ENDING_CANCELLED);
}

/* Waits until the program prints or the tracer is sent a signal, and takes what has come. */
static void wait_for_output_or_signal(struct tracer *tracer, int signals, int timeout_ms) {
    enum { OWN_SIGNALS = STREAMS };
    const struct stream *streams = tracer->output.streams;
    struct pollfd sources[] = {
        [STANDARD_OUTPUT] = {.fd = streams[STANDARD_OUTPUT].pipe, .events = POLLIN},
        [STANDARD_ERROR] = {.fd = streams[STANDARD_ERROR].pipe, .events = POLLIN},
        [OWN_SIGNALS] = {.fd = signals, .events = POLLIN},
    };
    poll(sources, COUNT_OF(sources), timeout_ms);
    for (enum stream_id id = 0; id < STREAMS; id++)
        if (sources[id].revents)
            output_read(&tracer->output, id);
    if (sources[OWN_SIGNALS].revents)
        take_own_signal(tracer, signals);
}

static int milliseconds_to_wait(bool had_event, bool holds_a_signal) {
    /* One SIGCHLD can stand for several events, so another event may be waiting already. */
    if (had_event)
        return 0;
    return holds_a_signal ? HELD_SIGNAL_PERIOD_MS : WATCHDOG_PERIOD_MS;
}

/* The event loop. It returns when the run is finished, or when no process is left. Each round takes
 * one event at most, so that a busy program cannot keep the limits from being checked. */
static void follow_program(struct tracer *tracer, int signals) {
    const double period_seconds = WATCHDOG_PERIOD_MS / 1e3;
    int64_t last_check_ns = clock_ns();
    while (!tracer->is_finished) {
        int status;
        pid_t id = waitpid(-1, &status, __WALL | WNOHANG);
        if (id < 0)
            return;
        bool has_event = id > 0;
        if (has_event) {
            tracer->had_event = true;
            handle_event(tracer, id, status);
        }

        bool holds_a_signal = release_held_signals(&tracer->threads);
        wait_for_output_or_signal(tracer, signals, milliseconds_to_wait(has_event, holds_a_signal));

        if (seconds_since(last_check_ns) >= period_seconds) {
            check_limits(tracer);
            last_check_ns = clock_ns();
        }
    }
}

/* Starts the program, follows it, and kills whatever is left of it. */
static void run_program(struct tracer *tracer, int signals) {
    const struct stream *streams = tracer->output.streams;
    tracer->first_process = start_program(tracer->launch, streams[STANDARD_OUTPUT].write_end,
                                          streams[STANDARD_ERROR].write_end, tracer->report);
    output_close_write_ends(&tracer->output);
    if (!tracer->first_process)
        return;
    threads_find_or_add(&tracer->threads, tracer->first_process);
    follow_program(tracer, signals);
    tracer->report->seconds = threads_usage(&tracer->threads).cpu_seconds;
    threads_kill_all(&tracer->threads);
}

void run_under_tracer(const struct launch *launch, struct tracer_report *report) {
    *report = (struct tracer_report){.least_room = SIZE_MAX};
    struct tracer tracer = {.launch = launch,
                            .report = report,
                            .stacks = {.launch = launch, .report = report},
                            .watchdog = watchdog_start(launch->limits.seconds, 0)};
    /* A process whose parent dies becomes a child of this one, which can then kill and reap it. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    int signals = open_signal_descriptor();
    if (signals >= 0 && output_open(&tracer.output, launch, &report->printed)) {
        run_program(&tracer, signals);
        output_finish(&tracer.output);
    } else {
        report_problem(report, permanent_text("cannot trace: %s", strerror(errno)));
    }
    close(signals);
    stack_watch_free(&tracer.stacks);

    /* A program that was left to print its backtrace has overflowed, however it then ended. */
    if (tracer.has_overflowed && report->ending != ENDING_CANCELLED)
        report->ending = ENDING_OVERFLOWED;
    /* A process that could not call exec has written its problem here, and then exited. */
    if (report->problem[0] != '\0')
        report->ending = ENDING_TRACER_FAILED;
}

bool enter_folder(const char *folder, struct tracer_report *report) {
    if (!folder || chdir(folder) == 0)
        return true;
    return report_problem(
        report, permanent_text("cannot enter the folder %.300s: %s", folder, strerror(errno)));
}
