#include "platform/tracer/threads.h"

#include "model/memory.h"
#include "platform/clock.h"
#include "platform/watchdog.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

struct thread *threads_find(struct threads *threads, pid_t id) {
    for (size_t i = 0; i < threads->count; i++)
        if (threads->items[i].id == id)
            return &threads->items[i];
    APPEND(*threads, (struct thread){.id = id, .is_process = syscall(SYS_tgkill, id, id, 0) == 0});
    return &threads->items[threads->count - 1];
}

void threads_remove(struct threads *threads, pid_t id) {
    struct thread *thread = threads_find(threads, id);
    threads->finished_cpu_seconds += thread->cpu_seconds;
    *thread = threads->items[--threads->count];
}

void thread_note_cpu(struct thread *thread) {
    double seconds = thread->is_process ? cpu_seconds_of(thread->id) : 0;
    if (seconds > thread->cpu_seconds)
        thread->cpu_seconds = seconds;
}

static size_t resident_bytes_of(pid_t process) {
    char line[128] = "", *rest;
    snprintf(line, sizeof line, "/proc/%d/statm", (int)process);
    FILE *stream = fopen(line, "re");
    if (!stream)
        return 0;
    /* "SIZE RESIDENT SHARED ...", in pages */
    bool is_read = fgets(line, sizeof line, stream) && strtoul(line, &rest, 10);
    fclose(stream);
    size_t resident = is_read ? strtoul(rest, &rest, 10) : 0;
    size_t shared = is_read ? strtoul(rest, &rest, 10) : 0;
    return resident > shared ? (resident - shared) * (size_t)getpagesize() : 0;
}

struct usage threads_usage(struct threads *threads) {
    struct usage usage = {.cpu_seconds = threads->finished_cpu_seconds};
    for (struct thread *each = threads->items; each < threads->items + threads->count; each++) {
        if (!each->is_process)
            continue;
        thread_note_cpu(each);
        usage.cpu_seconds += each->cpu_seconds;
        usage.resident_bytes += resident_bytes_of(each->id);
        usage.is_awake = usage.is_awake || process_is_awake(each->id);
    }
    return usage;
}

void threads_kill(struct threads *threads) {
    for (size_t i = 0; i < threads->count; i++) {
        kill(threads->items[i].id, SIGKILL);
        ptrace(PTRACE_CONT, threads->items[i].id, NULL, NULL);
    }
    int status;
    for (pid_t id; (id = waitpid(-1, &status, __WALL)) > 0;)
        if (WIFSTOPPED(status)) {
            kill(id, SIGKILL);
            ptrace(PTRACE_CONT, id, NULL, NULL);
        }
    free(threads->items);
    *threads = (struct threads){0};
}
