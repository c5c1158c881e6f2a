/* Starts and stops workers, and carries jobs and outcomes over their sockets. */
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
    /* The last of these would have debug files downloaded. The rest would change the figures. */
    struct names environment = environment_without(
        (const char *[]){"GLIBC_TUNABLES=", "MALLOC_", "LD_PRELOAD=", "LD_BIND_",
                         "LD_AUDIT=", "DEBUGINFOD_URLS=", NULL});
    /* Binding a symbol on its first call takes 3 KB of the measured stack. A linker flag would not
     * prevent that, because libgmp binds its own symbols lazily. */
    APPEND(environment, "LD_BIND_NOW=1");
    if (use != WORKER_FOR_TIME)
        APPEND(environment, PLAIN_CPU_TUNABLES);
    APPEND(environment, NULL);
    return environment;
}

int worker_open_channels(struct worker *worker) {
    int file = memfd_create("recbench-job", MFD_CLOEXEC);
    if (file < 0)
        return -1;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        close(file);
        return -1;
    }
    worker->file = file;
    worker->socket = ends[0];
    return ends[1];
}

static void close_channels(const struct worker *worker) {
    close(worker->socket);
    close(worker->file);
}

/* Returns whether the worker started, and sets errno if not. */
static bool start(struct worker *worker) {
    /* --toggle-collect switches counting over while a function runs. Counting starts as off, so it
     * is on inside the worker's counted_call. It is off again inside any getenv that the case
     * calls, whose work depends on the size of the environment. A getenv before counted_call
     * switches it on instead, so --zero-before discards what was counted until then. */
    _Static_assert(WORKER_FILE == 4, "Callgrind's profile goes to the job's file");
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
    const char *by_itself[] = {worker->path, NULL};
    bool uses_callgrind = worker->use == WORKER_FOR_COUNTS;
    const char **command = uses_callgrind ? under_callgrind : by_itself;
    bool quiet = uses_callgrind;

    int workers_end = worker_open_channels(worker);
    if (workers_end < 0)
        return false;
    struct names environment = worker_environment(worker->use);
    worker->pid =
        process_start_worker(command, environment.items, workers_end, worker->file, quiet);
    names_free(&environment);
    close(workers_end);
    if (worker->pid == 0)
        close_channels(worker);
    return worker->pid != 0;
}

static struct outcome failure_to(const char *action, const struct worker *worker, const char *why) {
    struct outcome outcome = {.status = STATUS_INCONCLUSIVE, .worker_failed = true};
    snprintf(outcome.cause, sizeof outcome.cause, "cannot %s %s: %s", action, worker->path, why);
    return outcome;
}

/* Leaves only `input` in the job's file. The worker shares the file's position, which is left at
 * the start. Returns whether that succeeded, and sets errno if not. */
static bool fill_job_file(const struct worker *worker, struct bytes input) {
    if (ftruncate(worker->file, 0) != 0)
        return false;
    if (lseek(worker->file, 0, SEEK_SET) != 0)
        return false;
    if (input.length == 0)
        return true;
    return pwrite(worker->file, input.data, input.length, 0) == (ssize_t)input.length;
}

/* Returns false if the worker has died. */
static bool send_and_receive(const struct worker *worker, const struct job *job,
                             struct outcome *outcome) {
    if (send(worker->socket, job, sizeof *job, MSG_NOSIGNAL) != sizeof *job)
        return false;
    return recv(worker->socket, outcome, sizeof *outcome, 0) == sizeof *outcome;
}

struct outcome worker_do(struct worker *worker, const struct job *job, struct bytes input) {
    if (worker->pid == 0 && !start(worker))
        return failure_to("start", worker, strerror(errno));
    if (!fill_job_file(worker, input))
        return failure_to("hand a job to", worker, strerror(errno));

    struct outcome outcome;
    if (!send_and_receive(worker, job, &outcome)) {
        worker_stop(worker);
        /* Valgrind gives up on some valid code. That loses one count, but is no failure. */
        if (worker->use == WORKER_FOR_COUNTS)
            return (struct outcome){.status = STATUS_INCONCLUSIVE};
        return failure_to("run", worker, "it ended unexpectedly");
    }

    /* A faulty case can overwrite its outcome, so the text is not trusted to have an end. */
    outcome.cause[sizeof outcome.cause - 1] = '\0';
    if (outcome.worker_failed)
        outcome.status = STATUS_INCONCLUSIVE;
    return outcome;
}

struct bytes worker_output(const struct worker *worker) {
    if (worker->pid != 0) {
        lseek(worker->file, 0, SEEK_SET);
        struct bytes output = descriptor_read(worker->file, SIZE_MAX);
        if (output.data)
            return output;
    }
    return (struct bytes){.data = formatted("%s", ""), .length = 0};
}

void worker_stop(struct worker *worker) {
    if (worker->pid == 0)
        return;
    process_stop_worker(worker->pid);
    close_channels(worker);
    worker->pid = 0;
}

void worker_close(struct worker *worker) {
    worker_stop(worker);
    free(worker->path);
    worker->path = NULL;
}

bool valgrind_is_installed(void) {
    const char *command[] = {"valgrind", "--version", NULL};
    const char *const *inherited_environment = NULL;
    const bool quiet = true;
    return process_run(command, inherited_environment, quiet);
}
