#include "base/watchdog.h"

#include "base/clock.h"
#include "base/thread_state.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct watchdog watchdog_start(double limit_seconds, double cpu_seconds) {
    return (struct watchdog){limit_seconds, cpu_seconds, 0, clock_ns()};
}

bool watchdog_expired(struct watchdog *watchdog, double cpu_seconds, bool is_awake) {
    /* After a longer gap, it is the watcher that was stopped or starved. */
    const double longest_gap = 5 * WATCHDOG_PERIOD_MS / 1e3;
    double gap = seconds_since(watchdog->last_look_ns);
    watchdog->last_look_ns = clock_ns();
    if (!is_awake)
        watchdog->asleep_seconds += gap < longest_gap ? gap : longest_gap;
    return cpu_seconds - watchdog->cpu_at_start > watchdog->limit_seconds ||
           watchdog->asleep_seconds > 2 * watchdog->limit_seconds + 1;
}

/* `entries` holds what one call of getdents64 read from a process's folder of threads. */
static bool lists_a_running_thread(const char *entries, size_t bytes) {
    size_t offset = 0;
    while (offset < bytes) {
        const struct dirent64 *entry = (const struct dirent64 *)(entries + offset);
        bool is_thread = entry->d_name[0] != '.';
        if (is_thread && thread_state(atoi(entry->d_name)) == THREAD_RUNNING)
            return true;
        offset += entry->d_reclen;
    }
    return false;
}

/* This calls getdents64 because opendir allocates. */
bool process_is_awake(pid_t pid) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", (int)pid);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return false;
    bool is_awake = false;
    while (!is_awake) {
        _Alignas(struct dirent64) char entries[4096];
        ssize_t bytes = getdents64(folder, entries, sizeof entries);
        if (bytes <= 0)
            break;
        is_awake = lists_a_running_thread(entries, (size_t)bytes);
    }
    close(folder);
    return is_awake;
}
