#include "program/runs/runners.h"

#include "base/memory.h"
#include "base/remove_tree.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A search may go back and forth between the samples of several folders. Until this many runners
 * are idle, a new one is started rather than have an old one change its neighbours. */
enum { MOST_SPARE_RUNNERS = 4 };

static pthread_mutex_t idle_lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    struct runner **items; /* the one that has been idle longest is first */
    size_t count;
} idle;
static pid_t owner; /* the process that starts the runners, once it has started one */

/* ---- Starting and stopping */

static void stop_runner(struct runner *runner) {
    serving_child_stop(&runner->server);
    /* The server removes the folder itself, unless it was killed. */
    const char *temporary_folder = runner->memory->temporary_folder;
    if (temporary_folder[0] != '\0')
        remove_tree(AT_FDCWD, temporary_folder);
    private_folder_close(&runner->folder);
    munmap(runner->memory, sizeof *runner->memory);
    free(runner);
}

/* A runner that is busy when recbench exits notices that by itself, a moment later. */
static void stop_idle_runners(void) {
    /* A forked child that runs out of memory also calls exit. */
    if (getpid() != owner)
        return;
    pthread_mutex_lock(&idle_lock);
    for (size_t i = 0; i < idle.count; i++)
        stop_runner(idle.items[i]);
    idle.count = 0;
    pthread_mutex_unlock(&idle_lock);
}

static void stop_runners_at_exit(void) {
    owner = getpid();
    atexit(stop_idle_runners);
}

/* Waits for the server's first turn, and creates the private folder. Returns a problem, or NULL. */
static const char *finish_starting(struct runner *runner) {
    if (!wait_for_turn_on(runner->server.socket))
        return "the tracer ended unexpectedly";
    if (runner->memory->report.problem[0] != '\0')
        return runner->memory->report.problem;
    if (!private_folder_open(&runner->folder, runner->memory->temporary_folder))
        return permanent_text("cannot create a folder for the run in TMPDIR: %s", strerror(errno));
    return NULL;
}

static struct runner *start_runner(struct tracer_report *report) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, stop_runners_at_exit);

    struct server_memory *memory = mmap(NULL, sizeof *memory, PROT_READ | PROT_WRITE,
                                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) {
        report_problem(report, permanent_text("cannot start a process: %s", strerror(errno)));
        return NULL;
    }
    memory->owner = owner;
    struct serving_child server;
    const char *problem = serving_child_start(serve_runs, memory, &server);
    if (problem) {
        report_problem(report, problem);
        munmap(memory, sizeof *memory);
        return NULL;
    }

    struct runner *runner = resize(NULL, 1, sizeof *runner);
    *runner = (struct runner){.server = server, .memory = memory, .folder.descriptor = -1};
    problem = finish_starting(runner);
    if (!problem)
        return runner;
    report_problem(report, problem);
    stop_runner(runner);
    return NULL;
}

/* ---- Borrowing */

static struct runner *take_idle_runner_at(size_t position) {
    struct runner *runner = idle.items[position];
    idle.count--;
    for (size_t i = position; i < idle.count; i++)
        idle.items[i] = idle.items[i + 1];
    return runner;
}

/* Returns NULL if a new runner would be better. */
static struct runner *take_idle_runner(uint64_t neighbours_key) {
    for (size_t remaining = idle.count; remaining > 0; remaining--)
        if (idle.items[remaining - 1]->folder.neighbours_key == neighbours_key)
            return take_idle_runner_at(remaining - 1);
    return idle.count < MOST_SPARE_RUNNERS ? NULL : take_idle_runner_at(0);
}

struct runner *runner_borrow(uint64_t neighbours_key, struct tracer_report *report) {
    pthread_mutex_lock(&idle_lock);
    struct runner *runner = take_idle_runner(neighbours_key);
    pthread_mutex_unlock(&idle_lock);
    return runner ? runner : start_runner(report);
}

void runner_give_back(struct runner *runner) {
    if (runner->is_broken) {
        stop_runner(runner);
        return;
    }
    pthread_mutex_lock(&idle_lock);
    APPEND(idle, runner);
    pthread_mutex_unlock(&idle_lock);
}

/* ---- One run */

void runner_run(struct runner *runner, const struct server_request *request) {
    struct server_memory *memory = runner->memory;
    struct launch_store *store = &memory->store;
    store->used_bytes = 0;
    memory->request.launch = store_launch(store, &request->launch);
    memory->request.folder = store_text(store, request->folder);
    memory->request.input_file = store_text(store, request->input_file);
    memory->request.watched_file = store_text(store, request->watched_file);

    int socket = runner->server.socket;
    const char *problem = NULL;
    if (store_has_overflowed(store))
        problem = "the command line is too long";
    else if (!end_turn_on(socket) || !wait_for_turn_on(socket))
        problem = "the tracer ended unexpectedly";
    if (!problem)
        return;
    if (memory->report.ending == ENDING_CANCELLED)
        problem = "the tracer was told to stop";
    runner->is_broken = true;
    memory->report = (struct tracer_report){0};
    memory->backtrace.frame_count = 0;
    report_problem(&memory->report, problem);
}
