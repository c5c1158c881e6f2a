#include "platform/tracer/threads.h"

#include "model/memory.h"
#include "platform/clock.h"
#include "platform/watchdog.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", (int)process);
    FILE *stream = fopen(line, "re");
    size_t kibibytes = 0;
    while (stream && fgets(line, sizeof line, stream))
        if (strncmp(line, "RssAnon:", 8) == 0 || strncmp(line, "RssShmem:", 9) == 0)
            kibibytes += strtoul(strchr(line, ':') + 1, NULL, 10);
    if (stream)
        fclose(stream);
    return kibibytes * 1024;
}

void threads_interrupt_running(const struct threads *threads) {
    for (size_t i = 0; i < threads->count; i++) {
        char line[512];
        snprintf(line, sizeof line, "/proc/%d/task/%d/stat", (int)threads->items[i].id,
                 (int)threads->items[i].id);
        FILE *stream = fopen(line, "re");
        /* "ID (NAME) STATE ..." */
        const char *rest = stream && fgets(line, sizeof line, stream) ? strrchr(line, ')') : NULL;
        if (rest && strncmp(rest, ") R", 3) == 0)
            ptrace(PTRACE_INTERRUPT, threads->items[i].id, NULL, NULL);
        if (stream)
            fclose(stream);
    }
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
