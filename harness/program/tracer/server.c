#include "program/tracer/server.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/remove_tree.h"
#include "program/tracer/tracer.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

bool end_turn_on(int socket) {
    const char byte = 0;
    return TEMP_FAILURE_RETRY(send(socket, &byte, sizeof byte, MSG_NOSIGNAL)) == sizeof byte;
}

bool wait_for_turn_on(int socket) {
    char byte;
    return TEMP_FAILURE_RETRY(recv(socket, &byte, sizeof byte, 0)) == sizeof byte;
}

/* ---- One run */

static void report_errno(struct tracer_report *report, const char *action) {
    report_problem(report, permanent_text("cannot %s: %s", action, strerror(errno)));
}

static bool has_an_event(int watch) {
    char event[sizeof(struct inotify_event) + NAME_MAX + 1];
    return read(watch, event, sizeof event) > 0;
}

static void run_and_watch_file(struct server_memory *memory) {
    int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (inotify_add_watch(watch, memory->request.watched_file, IN_OPEN | IN_ACCESS) >= 0) {
        run_under_tracer(&memory->request.launch, &memory->report);
        memory->has_read_watched_file = has_an_event(watch);
    } else {
        report_errno(&memory->report, "watch the input with inotify");
    }
    close(watch);
}

static void run_in_present_folder(struct server_memory *memory) {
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
        run_and_watch_file(memory);
    else
        run_under_tracer(&request->launch, &memory->report);
    if (request->input_file)
        close(request->launch.input);
}

/* `own_folder` is the descriptor of the folder that recbench was started in. */
static void serve_request(struct server_memory *memory, int own_folder) {
    struct server_request *request = &memory->request;
    memory->report = (struct tracer_report){0};
    memory->has_read_watched_file = false;
    if (memory->backtrace.frame_count > 0 || memory->backtrace.text_bytes > 0)
        memset(&memory->backtrace, 0, backtrace_bytes(&memory->backtrace));
    request->launch.owner = memory->owner;

    if (!enter_folder(request->folder, &memory->report))
        return;
    run_in_present_folder(memory);
    if (request->folder && fchdir(own_folder) != 0)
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
    /* The descriptors stay open until the process ends. */
    int own_folder = open(".", O_PATH | O_CLOEXEC);
    int sigterm = open_descriptor_for_sigterm();
    while (memory->report.ending != ENDING_CANCELLED && end_turn_on(socket) &&
           wait_for_request(socket, sigterm))
        serve_request(memory, own_folder);
    remove_temporary_folder(memory->temporary_folder);
}
