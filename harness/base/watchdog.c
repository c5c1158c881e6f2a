/* Counts a run's CPU time and its time asleep. This file is linked into recbench and the worker. */
#include "base/watchdog.h"

#include "base/clock.h"
#include "base/thread_state.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    /* A longer gap between two calls means that the watcher itself was suspended, or got no CPU.
     * The run is charged for no more than this. */
    LONGEST_GAP_MS = 5 * WATCHDOG_PERIOD_MS,
    /* A run may sleep for this multiple of its limit on CPU time, and then for the extra time. */
    SLEEP_LIMIT_FACTOR = 2,
    EXTRA_SLEEP_SECONDS = 1,
};

struct watchdog watchdog_start(double limit_seconds, double cpu_seconds) {
    return (struct watchdog){
        .limit_seconds = limit_seconds, .cpu_at_start = cpu_seconds, .last_look_ns = clock_ns()};
}

bool watchdog_expired(struct watchdog *watchdog, double cpu_seconds, bool is_awake) {
    const double longest_gap_seconds = LONGEST_GAP_MS / 1e3;
    double gap_seconds = seconds_since(watchdog->last_look_ns);
    if (gap_seconds > longest_gap_seconds)
        gap_seconds = longest_gap_seconds;
    watchdog->last_look_ns = clock_ns();
    if (!is_awake)
        watchdog->asleep_seconds += gap_seconds;

    double used_seconds = cpu_seconds - watchdog->cpu_at_start;
    double sleep_limit = SLEEP_LIMIT_FACTOR * watchdog->limit_seconds + EXTRA_SLEEP_SECONDS;
    return used_seconds > watchdog->limit_seconds || watchdog->asleep_seconds > sleep_limit;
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
