#include "program/tracer/threads.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/thread_state.h"
#include "base/watchdog.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* The sum of the numbers on the lines of /proc/ID/status that start with either label. */
static size_t status_figure(pid_t id, const char *label, const char *other_label) {
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", (int)id);
    FILE *stream = fopen(line, "re");
    size_t sum = 0;
    while (stream && fgets(line, sizeof line, stream))
        if (strncmp(line, label, strlen(label)) == 0 ||
            strncmp(line, other_label, strlen(other_label)) == 0)
            sum += strtoul(strchr(line, ':') + 1, NULL, 10);
    if (stream)
        fclose(stream);
    return sum;
}

struct thread *threads_find(struct threads *threads, pid_t id) {
    for (size_t i = 0; i < threads->count; i++)
        if (threads->items[i].id == id)
            return &threads->items[i];
    struct thread thread = {.id = id, .process = id};
    if (syscall(SYS_tgkill, id, id, 0) != 0)
        thread.process = (pid_t)status_figure(id, "Tgid:", "Tgid:");
    for (size_t i = 0; i < threads->count; i++)
        thread.checks_own_stacks |=
            threads->items[i].process == thread.process && threads->items[i].checks_own_stacks;
    APPEND(*threads, thread);
    return &threads->items[threads->count - 1];
}

void threads_remove(struct threads *threads, pid_t id) {
    struct thread *thread = threads_find(threads, id);
    threads->finished_cpu_seconds += thread->cpu_seconds;
    *thread = threads->items[--threads->count];
}

void thread_note_cpu(struct thread *thread) {
    double seconds = thread->id == thread->process ? cpu_seconds_of(thread->id) : 0;
    if (seconds > thread->cpu_seconds)
        thread->cpu_seconds = seconds;
}

bool process_is_idle(const struct threads *threads, pid_t process) {
    for (size_t i = 0; i < threads->count; i++)
        if (threads->items[i].process == process &&
            !strchr("SZ", thread_state(threads->items[i].id)))
            return false;
    return true;
}

void threads_interrupt_running(const struct threads *threads) {
    for (size_t i = 0; i < threads->count; i++)
        if (thread_state(threads->items[i].id) == THREAD_RUNNING)
            ptrace(PTRACE_INTERRUPT, threads->items[i].id, NULL, NULL);
}

struct usage threads_usage(struct threads *threads) {
    struct usage usage = {.cpu_seconds = threads->finished_cpu_seconds};
    for (struct thread *each = threads->items; each < threads->items + threads->count; each++) {
        if (each->id != each->process)
            continue;
        thread_note_cpu(each);
        usage.cpu_seconds += each->cpu_seconds;
        usage.resident_bytes += 1024 * status_figure(each->id, "RssAnon:", "RssShmem:");
        usage.is_awake = usage.is_awake || process_is_awake(each->id);
    }
    return usage;
}

/* Those of a plain run are not traced, but each becomes this process's once its parent is dead. */
static void kill_children(void) {
    FILE *children = fopen("/proc/thread-self/children", "re");
    for (int id; children && fscanf(children, "%d", &id) == 1;)
        kill(id, SIGKILL);
    if (children)
        fclose(children);
}

void threads_kill(struct threads *threads) {
    for (size_t i = 0; i < threads->count; i++) {
        kill(threads->items[i].id, SIGKILL);
        ptrace(PTRACE_CONT, threads->items[i].id, NULL, NULL);
    }
    int status;
    for (pid_t id; kill_children(), (id = waitpid(-1, &status, __WALL)) > 0;)
        if (WIFSTOPPED(status)) {
            kill(id, SIGKILL);
            ptrace(PTRACE_CONT, id, NULL, NULL);
        }
    free(threads->items);
    *threads = (struct threads){0};
}
