#include "base/watchdog.h"

#include "base/clock.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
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

static bool thread_is_awake(int threads, const char *name) {
    char text[320];
    snprintf(text, sizeof text, "%s/stat", name);
    int file = openat(threads, text, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    ssize_t length = read(file, text, 64);
    close(file);
    /* "PID (NAME) STATE ...", where the name may hold brackets. */
    const char *name_end = length > 0 ? memrchr(text, ')', (size_t)length) : NULL;
    return name_end && name_end[2] == 'R';
}

bool process_is_awake(pid_t pid) {
    _Alignas(struct dirent64) char entries[4096];
    snprintf(entries, sizeof entries, "/proc/%d/task", (int)pid);
    int threads = open(entries, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (threads < 0)
        return false;
    bool awake = false;
    for (ssize_t size; !awake && (size = getdents64(threads, entries, sizeof entries)) > 0;)
        for (ssize_t at = 0; at < size && !awake;) {
            const struct dirent64 *entry = (const struct dirent64 *)(entries + at);
            awake = entry->d_name[0] != '.' && thread_is_awake(threads, entry->d_name);
            at += entry->d_reclen;
        }
    close(threads);
    return awake;
}
