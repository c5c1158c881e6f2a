/* Asks the kernel whether a thread is running or asleep. Nothing here allocates, so a worker's fork
 * server may call it without changing the heap that its children inherit. */
#ifndef RECBENCH_BASE_THREAD_STATE_H
#define RECBENCH_BASE_THREAD_STATE_H

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/types.h>
#include <unistd.h>

/* The letters that proc(5) gives to the states that recbench tells apart. There are others. */
enum {
    THREAD_RUNNING = 'R', /* or waiting for a CPU */
    THREAD_SLEEPING = 'S',
    THREAD_ENDED = 'Z',
};

/* Returns the letter of the thread's state. A thread that is gone counts as THREAD_ENDED. */
static inline char thread_state(pid_t thread) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/stat", (int)thread, (int)thread);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return THREAD_ENDED;
    char line[128];
    ssize_t length = read(file, line, sizeof line - 1);
    close(file);
    if (length <= 0)
        return THREAD_ENDED;
    line[length] = '\0';

    /* The line starts "ID (NAME) STATE". The name may hold brackets, but no later field does. */
    const char *name_end = strrchr(line, ')');
    if (!name_end)
        return THREAD_ENDED;
    return name_end[strlen(") ")];
}

#endif
