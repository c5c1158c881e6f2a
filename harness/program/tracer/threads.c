#include "program/tracer/threads.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/thread_state.h"
#include "base/watchdog.h"
#include "program/tracer/proc_files.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* The figures that the tracer needs from /proc/ID/status. They are 0 if the thread is gone. */
struct status_figures {
    size_t process;
    size_t anonymous_kib, shared_kib; /* of resident memory */
};

/* Stores the number that follows the label, if the line starts with that label. */
static void read_figure(const char *line, const char *label, size_t *figure) {
    size_t length = strlen(label);
    if (strncmp(line, label, length) == 0)
        *figure = strtoul(line + length, NULL, 10);
}

static struct status_figures read_status(pid_t id) {
    struct status_figures figures = {0};
    FILE *status = fopen(proc_path(id, "status").text, "re");
    if (!status)
        return figures;
    char line[256];
    while (fgets(line, sizeof line, status)) {
        read_figure(line, "Tgid:", &figures.process);
        read_figure(line, "RssAnon:", &figures.anonymous_kib);
        read_figure(line, "RssShmem:", &figures.shared_kib);
    }
    fclose(status);
    return figures;
}

static pid_t process_of(pid_t thread) {
    /* This sends no signal. It succeeds only for a main thread, and is quicker than /proc. */
    if (syscall(SYS_tgkill, thread, thread, 0) == 0)
        return thread;
    return (pid_t)read_status(thread).process;
}

static bool process_checks_own_stacks(const struct threads *threads, pid_t process) {
    for (size_t i = 0; i < threads->count; i++)
        if (threads->items[i].process == process && threads->items[i].checks_own_stacks)
            return true;
    return false;
}

struct thread *threads_find(const struct threads *threads, pid_t id) {
    for (size_t i = 0; i < threads->count; i++)
        if (threads->items[i].id == id)
            return &threads->items[i];
    return NULL;
}

struct thread *threads_find_or_add(struct threads *threads, pid_t id) {
    struct thread *known = threads_find(threads, id);
    if (known)
        return known;
    struct thread thread = {.id = id, .process = process_of(id)};
    thread.checks_own_stacks = process_checks_own_stacks(threads, thread.process);
    APPEND(*threads, thread);
    return &threads->items[threads->count - 1];
}

void threads_remove(struct threads *threads, pid_t id) {
    struct thread *thread = threads_find(threads, id);
    if (!thread)
        return;
    threads->ended_cpu_seconds += thread->cpu_seconds;
    /* The last thread fills the gap. */
    threads->count--;
    *thread = threads->items[threads->count];
}

void thread_update_cpu_seconds(struct thread *thread) {
    if (!is_main_thread(thread))
        return;
    /* A process that is gone reads as 0, which must not replace its last figure. */
    double seconds = cpu_seconds_of(thread->id);
    if (seconds > thread->cpu_seconds)
        thread->cpu_seconds = seconds;
}

static size_t resident_bytes_of(pid_t process) {
    const size_t kib = 1024;
    struct status_figures figures = read_status(process);
    return (figures.anonymous_kib + figures.shared_kib) * kib;
}

struct usage threads_usage(struct threads *threads) {
    struct usage usage = {.cpu_seconds = threads->ended_cpu_seconds};
    for (size_t i = 0; i < threads->count; i++) {
        struct thread *thread = &threads->items[i];
        if (!is_main_thread(thread))
            continue;
        thread_update_cpu_seconds(thread);
        usage.cpu_seconds += thread->cpu_seconds;
        usage.resident_bytes += resident_bytes_of(thread->process);
        if (!usage.is_awake)
            usage.is_awake = process_is_awake(thread->process);
    }
    return usage;
}

bool process_is_idle(const struct threads *threads, pid_t process) {
    for (size_t i = 0; i < threads->count; i++) {
        if (threads->items[i].process != process)
            continue;
        char state = thread_state(threads->items[i].id);
        if (state != THREAD_SLEEPING && state != THREAD_ENDED)
            return false;
    }
    return true;
}

void threads_interrupt_running(const struct threads *threads) {
    for (size_t i = 0; i < threads->count; i++)
        if (thread_state(threads->items[i].id) == THREAD_RUNNING)
            ptrace(PTRACE_INTERRUPT, threads->items[i].id, NULL, NULL);
}

/* A traced thread stops once more on its way out, even after SIGKILL, so it must be resumed too. */
static void kill_and_resume(pid_t id) {
    kill(id, SIGKILL);
    ptrace(PTRACE_CONT, id, NULL, NULL);
}

/* The processes of an untraced run are not in the list of threads. But the tracer is a subreaper,
 * so each becomes the tracer's own child once its parent is dead. */
static void kill_own_children(void) {
    FILE *children = fopen("/proc/thread-self/children", "re");
    if (!children)
        return;
    int id;
    while (fscanf(children, "%d", &id) == 1)
        kill(id, SIGKILL);
    fclose(children);
}

/* Traced threads count as children here, and so do those that have ended and are not yet reaped. */
static bool has_a_child(void) {
    siginfo_t event;
    return waitid(P_ALL, 0, &event, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0;
}

void threads_kill_all(struct threads *threads) {
    for (size_t i = 0; i < threads->count; i++)
        kill_and_resume(threads->items[i].id);
    free(threads->items);
    *threads = (struct threads){0};

    while (has_a_child()) {
        kill_own_children();
        int status;
        pid_t id = waitpid(-1, &status, __WALL);
        if (id <= 0)
            return;
        if (WIFSTOPPED(status))
            kill_and_resume(id);
    }
}
