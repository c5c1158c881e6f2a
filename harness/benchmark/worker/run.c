#include "benchmark/worker/run.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { OWN_DATA_BYTES = 64 << 20 };

struct run *this_run;

void run_allow(double seconds, const char *activity) {
    *stpncpy(this_run->activity, activity, sizeof this_run->activity - 1) = '\0';
    this_run->allowed_seconds = seconds;
    this_run->allowances++;
}

void run_settle(enum status status, const char *cause) {
    struct outcome *outcome = &this_run->outcome;
    /* These two are about the case, whatever the run had turned to. */
    if (status == STATUS_OK || status == STATUS_WRONG_VALUE)
        *this_run->activity = '\0';
    char *end =
        stpncpy(outcome->cause, cause, sizeof outcome->cause - sizeof this_run->activity - 1);
    if (*cause && *this_run->activity)
        *end++ = ' ';
    *stpncpy(end, this_run->activity, sizeof this_run->activity - 1) = '\0';
    outcome->status = status;
    this_run->concluded = true;
}

void run_conclude(enum status status, const char *cause) {
    /* A process that the case has forked shares the outcome, and must leave it alone. */
    if (getpid() != this_run->pid)
        _exit(1);
    run_settle(status, cause);
    _exit(0);
}

void run_blame_worker(const char *what) {
    snprintf(this_run->outcome.cause, sizeof this_run->outcome.cause, "cannot %s: %s", what,
             strerror(errno));
    this_run->outcome.worker_failed = this_run->concluded = true;
}

void run_give_up(const char *what) {
    run_blame_worker(what);
    _exit(0);
}

void run_limit_data(size_t bytes) {
    struct rlimit limit;
    getrlimit(RLIMIT_DATA, &limit);
    bytes += OWN_DATA_BYTES;
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    setrlimit(RLIMIT_DATA, &limit);
}
