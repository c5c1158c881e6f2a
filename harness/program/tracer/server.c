#include "program/tracer/server.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/remove_tree.h"
#include "program/tracer/tracer.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

enum { KEPT_HEAP_BYTES = 16 << 20 };

bool end_turn_on(int socket) {
    const char byte = 0;
    return TEMP_FAILURE_RETRY(send(socket, &byte, sizeof byte, MSG_NOSIGNAL)) == sizeof byte;
}

bool wait_for_turn_on(int socket) {
    char byte;
    return TEMP_FAILURE_RETRY(recv(socket, &byte, sizeof byte, 0)) == sizeof byte;
}

/* The descriptors stay open until the process ends. */
struct server {
    struct server_memory *memory;
    int own_folder; /* the one that recbench was started in */
    /* To close one of these takes the kernel several milliseconds. It is -1 until it is needed. */
    int inotify;
};

/* ---- One run */

static void report_errno(struct tracer_report *report, const char *action) {
    report_problem(report, permanent_text("cannot %s: %s", action, strerror(errno)));
}

/* Takes all the events that are waiting, and returns whether there were any. */
static bool take_events(int inotify) {
    char events[sizeof(struct inotify_event) + NAME_MAX + 1];
    bool had_events = false;
    while (read(inotify, events, sizeof events) > 0)
        had_events = true;
    return had_events;
}

static void run_and_watch_file(struct server *server) {
    struct server_memory *memory = server->memory;
    if (server->inotify < 0)
        server->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    int watch = -1;
    if (server->inotify >= 0)
        watch =
            inotify_add_watch(server->inotify, memory->request.watched_file, IN_OPEN | IN_ACCESS);
    if (watch < 0) {
        report_errno(&memory->report, "watch the input with inotify");
        return;
    }
    /* The end of the last watch left an event. */
    take_events(server->inotify);
    run_under_tracer(&memory->request.launch, &memory->report);
    memory->has_read_watched_file = take_events(server->inotify);
    inotify_rm_watch(server->inotify, watch);
}

static void run_in_present_folder(struct server *server) {
    struct server_memory *memory = server->memory;
    struct server_request *request = &memory->request;
    /* The input is opened before it is watched, or this would count as the program's doing. */
    if (request->input_file) {
        request->launch.input = open(request->input_file, O_RDONLY | O_CLOEXEC);
        if (request->launch.input < 0) {
            report_errno(&memory->report, "open the input");
            return;
        }
    }
    if (request->watched_file)
        run_and_watch_file(server);
    else
        run_under_tracer(&request->launch, &memory->report);
    if (request->input_file)
        close(request->launch.input);
}

static void serve_request(struct server *server) {
    struct server_memory *memory = server->memory;
    struct server_request *request = &memory->request;
    memory->report = (struct tracer_report){0};
    memory->has_read_watched_file = false;
    if (memory->backtrace.frame_count > 0 || memory->backtrace.text_bytes > 0)
        memset(&memory->backtrace, 0, backtrace_bytes(&memory->backtrace));
    request->launch.owner = memory->owner;

    if (!enter_folder(request->folder, &memory->report))
        return;
    run_in_present_folder(server);
    if (request->folder && fchdir(server->own_folder) != 0)
        report_errno(&memory->report, "return to the current folder");
}

/* ---- The server's life */

/* SIGTERM is blocked, so it makes this descriptor readable instead. */
static int open_descriptor_for_sigterm(void) {
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGTERM);
    return signalfd(-1, &wanted, SFD_CLOEXEC);
}

/* Returns false if the server is to end instead. */
static bool wait_for_request(int socket, int sigterm) {
    enum { SOCKET, SIGNAL };
    struct pollfd sources[] = {
        [SOCKET] = {.fd = socket, .events = POLLIN}, [SIGNAL] = {.fd = sigterm, .events = POLLIN}};
    const int for_ever = -1;
    TEMP_FAILURE_RETRY(poll(sources, COUNT_OF(sources), for_ever));
    return !sources[SIGNAL].revents && wait_for_turn_on(socket);
}

/* Returns whether it could. The program may run in another folder, so the path is made absolute. */
static bool create_temporary_folder(struct server_memory *memory) {
    char *path = folder_create_temporary();
    bool is_created = path && realpath(path, memory->temporary_folder);
    if (!is_created)
        report_errno(&memory->report, "create a folder for the run in TMPDIR");
    free(path);
    return is_created;
}

/* When recbench is interrupted, one of its threads may be adding files until the folder is gone. */
static void remove_temporary_folder(const char *path) {
    enum { MOST_TRIES = 100 };
    for (int tries = 0; tries < MOST_TRIES; tries++)
        if (remove_tree(AT_FDCWD, path))
            return;
}

void serve_runs(int socket, void *server_memory) {
    struct server_memory *memory = server_memory;
    if (!create_temporary_folder(memory)) {
        end_turn_on(socket);
        return;
    }
    /* Otherwise malloc gives each run's buffers back to the kernel, and the next run asks again. */
    mallopt(M_MMAP_THRESHOLD, KEPT_HEAP_BYTES);
    mallopt(M_TRIM_THRESHOLD, KEPT_HEAP_BYTES);

    struct server server = {
        .memory = memory, .own_folder = open(".", O_PATH | O_CLOEXEC), .inotify = -1};
    int sigterm = open_descriptor_for_sigterm();
    while (end_turn_on(socket) && wait_for_request(socket, sigterm)) {
        serve_request(&server);
        if (memory->report.ending == ENDING_CANCELLED)
            break;
    }
    remove_temporary_folder(memory->temporary_folder);
}
