#include "base/progress.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SECONDS_BETWEEN_LINES = 5 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int64_t start_ns;
static char *activity; /* owned by this module */
static struct stage {
    const char *name;
    int64_t start_ns;
    double work, work_done, later_seconds;
} stage;

static void print_progress(void) {
    double spent = seconds_since(start_ns), share = fmin(1, stage.work_done / stage.work);
    if (!stage.work_done) {
        fprintf(stderr, "[%5.1f s] %s\n", spent, activity);
        return;
    }
    double left = seconds_since(stage.start_ns) * (1 - share) / share + stage.later_seconds;
    fprintf(stderr, "[%5.1f s] %s: %.0f%% of all done, about %.0f s left\n", spent, stage.name,
            100 * spent / (spent + left), ceil(left));
}

static void *keep_reporting(void *unused) {
    while (sleep(SECONDS_BETWEEN_LINES) == 0) {
        pthread_mutex_lock(&lock);
        print_progress();
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

void progress_start(const char *command) {
    start_ns = clock_ns();
    progress_say("%s is still running", command);
    sigset_t all;
    sigfillset(&all);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setsigmask_np(&attributes, &all);
    pthread_create(&(pthread_t){0}, &attributes, keep_reporting, NULL);
    pthread_attr_destroy(&attributes);
}

void progress_begin_stage(const char *name, double work, double later_seconds) {
    pthread_mutex_lock(&lock);
    stage = (struct stage){name, clock_ns(), work, 0, later_seconds};
    if (work > 0)
        fprintf(stderr, "[%5.1f s] %s\n", seconds_since(start_ns), name);
    pthread_mutex_unlock(&lock);
}

void progress_add(double work_done) {
    pthread_mutex_lock(&lock);
    stage.work_done += work_done;
    pthread_mutex_unlock(&lock);
}

void progress_say(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *new_activity = make_printable(formatted_list(format, values));
    va_end(values);

    pthread_mutex_lock(&lock);
    free(activity);
    activity = new_activity;
    pthread_mutex_unlock(&lock);
}
