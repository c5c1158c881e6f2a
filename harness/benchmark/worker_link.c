#include "benchmark/worker_link.h"

#include "base/arch.h"
#include "base/memory.h"
#include "base/process.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

struct worker worker_at(char *path, enum worker_use use) {
    return (struct worker){.path = path, .use = use};
}

struct names worker_environment(enum worker_use use) {
    struct names environment = environment_without(
        (const char *[]){"GLIBC_TUNABLES=", "MALLOC_", "LD_PRELOAD=", "LD_BIND_",
                         "LD_AUDIT=", "DEBUGINFOD_URLS=", NULL});
    /* Lazy binding takes 3 KB of the measured stack, and libgmp binds lazily itself. */
    APPEND(environment, "LD_BIND_NOW=1");
    if (use != WORKER_FOR_TIME)
        APPEND(environment, PLAIN_CPU_TUNABLES);
    APPEND(environment, NULL);
    return environment;
}

int worker_open_channels(struct worker *worker) {
    int ends[2] = {-1, -1};
    worker->file = memfd_create("recbench-job", MFD_CLOEXEC);
    if (worker->file >= 0)
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends);
    worker->socket = ends[0];
    return ends[1];
}

/* Returns whether it started, and sets errno if not. */
static bool start(struct worker *worker) {
    _Static_assert(WORKER_FILE == 4, "Callgrind's profile goes to the job's file");
    /* The count pauses inside getenv, whose work depends on the size of the environment. */
    const char *under_callgrind[] = {"valgrind",
                                     "--command-line-only=yes",
                                     "--quiet",
                                     "--tool=callgrind",
                                     "--vgdb=no",
                                     "--toggle-collect=counted_call",
                                     "--zero-before=counted_call",
                                     "--toggle-collect=getenv",
                                     "--callgrind-out-file=/proc/self/fd/4",
                                     worker->path,
                                     NULL};
    const char *alone[] = {worker->path, NULL};
    bool counts = worker->use == WORKER_FOR_COUNTS;
    const char **command = counts ? under_callgrind : alone;
    int far_end = worker_open_channels(worker);
    if (far_end < 0)
        return false;
    struct names environment = worker_environment(worker->use);
    worker->pid = process_start_worker(command, environment.items, far_end, worker->file, counts);
    names_free(&environment);
    close(far_end);
    return worker->pid;
}

static struct outcome failure_to(const char *action, const struct worker *worker, const char *why) {
    struct outcome outcome = {.status = STATUS_INCONCLUSIVE, .worker_failed = true};
    snprintf(outcome.cause, sizeof outcome.cause, "cannot %s %s: %s", action, worker->path, why);
    return outcome;
}

struct outcome worker_do(struct worker *worker, const struct job *job, struct bytes input) {
    if (!worker->pid && !start(worker))
        return failure_to("start", worker, strerror(errno));
    if (ftruncate(worker->file, 0) != 0 || lseek(worker->file, 0, SEEK_SET) != 0 ||
        (input.length &&
         pwrite(worker->file, input.data, input.length, 0) != (ssize_t)input.length))
        return failure_to("hand a job to", worker, strerror(errno));
    struct outcome outcome;
    if (send(worker->socket, job, sizeof *job, MSG_NOSIGNAL) != sizeof *job ||
        recv(worker->socket, &outcome, sizeof outcome, 0) != sizeof outcome) {
        worker_stop(worker);
        return worker->use == WORKER_FOR_COUNTS
                   ? (struct outcome){.status = STATUS_INCONCLUSIVE}
                   : failure_to("run", worker, "it ended unexpectedly");
    }
    outcome.cause[sizeof outcome.cause - 1] = '\0';
    if (outcome.worker_failed)
        outcome.status = STATUS_INCONCLUSIVE;
    return outcome;
}

struct bytes worker_output(const struct worker *worker) {
    lseek(worker->file, 0, SEEK_SET);
    struct bytes output = worker->pid ? descriptor_read(worker->file, SIZE_MAX) : (struct bytes){0};
    return output.data ? output : (struct bytes){formatted("%s", ""), 0};
}

void worker_stop(struct worker *worker) {
    if (!worker->pid)
        return;
    process_stop_worker(worker->pid);
    close(worker->socket);
    close(worker->file);
    worker->pid = 0;
}

void worker_close(struct worker *worker) {
    worker_stop(worker);
    free(worker->path);
    worker->path = NULL;
}

bool valgrind_is_installed(void) {
    return process_run((const char *[]){"valgrind", "--version", NULL}, NULL, true);
}
