#include "benchmark/worker/run.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { WORKER_DATA_BYTES = 64 << 20 };

struct run *this_run;

/* Copies as much of `text` as fits in `capacity` bytes, with a NUL, and returns the address of that
 * NUL. Unlike snprintf, it is safe in a signal handler and needs almost no stack. */
static char *copy_text(char *destination, size_t capacity, const char *text) {
    char *end = stpncpy(destination, text, capacity - 1);
    *end = '\0';
    return end;
}

void run_start_time_limit(double seconds, const char *activity) {
    copy_text(this_run->activity, sizeof this_run->activity, activity);
    this_run->allowed_seconds = seconds;
    this_run->time_limits_started++;
}

bool run_is_in_the_case(void) {
    return this_run->activity[0] == '\0';
}

void run_set_status(enum status status, const char *cause) {
    struct outcome *outcome = &this_run->outcome;
    size_t room_for_activity = sizeof this_run->activity;
    char *end = copy_text(outcome->cause, sizeof outcome->cause - room_for_activity, cause);

    /* These two statuses describe the case, even if they are found during other work. */
    bool describes_case = status == STATUS_OK || status == STATUS_WRONG_VALUE;
    if (!describes_case && !run_is_in_the_case()) {
        if (cause[0] != '\0') {
            *end = ' ';
            end++;
        }
        copy_text(end, room_for_activity, this_run->activity);
    }
    outcome->status = status;
    this_run->concluded = true;
}

void run_conclude(enum status status, const char *cause) {
    /* A process that the case has forked shares the outcome, and must leave it alone. */
    if (getpid() != this_run->pid)
        _exit(EXIT_FAILURE);
    run_set_status(status, cause);
    _exit(EXIT_SUCCESS);
}

void run_blame_worker(const char *what) {
    struct outcome *outcome = &this_run->outcome;
    snprintf(outcome->cause, sizeof outcome->cause, "cannot %s: %s", what, strerror(errno));
    outcome->worker_failed = true;
    this_run->concluded = true;
}

void run_give_up(const char *what) {
    run_blame_worker(what);
    _exit(EXIT_SUCCESS);
}

void run_limit_data(size_t bytes) {
    struct rlimit limit;
    getrlimit(RLIMIT_DATA, &limit);
    limit.rlim_cur = bytes + WORKER_DATA_BYTES;
    if (limit.rlim_cur > limit.rlim_max)
        limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_DATA, &limit);
}
