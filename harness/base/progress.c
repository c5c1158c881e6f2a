/* A thread of its own prints a line of progress every few seconds, from the state that the other
 * threads leave here. */
#include "base/progress.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <math.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SECONDS_BETWEEN_LINES = 5 };

struct stage {
    const char *name;
    int64_t start_ns;
    double work;
    double work_done;
    double later_seconds;
};

static int64_t command_start_ns;

/* The lock guards the three variables after it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char *activity; /* owned by this module */
static const char *work_left;
static struct stage stage;

/* Assumes that the rest of the stage goes as fast as the part that is done. */
static double estimated_seconds_left(void) {
    double share_done = fmin(1, stage.work_done / stage.work);
    double left_in_stage = seconds_since(stage.start_ns) * (1 - share_done) / share_done;
    return left_in_stage + stage.later_seconds;
}

void progress_print(const char *text) {
    fprintf(stderr, "[%5.1f s] %s\n", seconds_since(command_start_ns), text);
}

static void print_progress(void) {
    double seconds_spent = seconds_since(command_start_ns);
    if (stage.work_done == 0) {
        if (work_left)
            fprintf(stderr, "[%5.1f s] %s; %s\n", seconds_spent, activity, work_left);
        else
            progress_print(activity);
        return;
    }
    double seconds_left = estimated_seconds_left();
    double percent_done = 100 * seconds_spent / (seconds_spent + seconds_left);
    fprintf(stderr, "[%5.1f s] %s: %.0f%% of all done, about %.0f s left\n", seconds_spent,
            stage.name, percent_done, ceil(seconds_left));
}

static sem_t thread_has_started;

/* Runs until the process ends. */
static void *keep_reporting(void *unused) {
    (void)unused;
    sem_post(&thread_has_started);
    while (sleep(SECONDS_BETWEEN_LINES) == 0) {
        pthread_mutex_lock(&lock);
        print_progress();
        pthread_mutex_unlock(&lock);
    }
    return NULL;
}

void progress_start(const char *command) {
    command_start_ns = clock_ns();
    progress_say("%s is still running", command);

    /* The thread blocks every signal, so that it takes none that is meant for the other threads. */
    sigset_t all_signals;
    sigfillset(&all_signals);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setsigmask_np(&attributes, &all_signals);
    pthread_t thread;
    /* Under ASan, a thread holds the allocator's locks as it starts. A tracer that was forked at
     * that moment would wait for them for ever. */
    sem_init(&thread_has_started, 0, 0);
    if (pthread_create(&thread, &attributes, keep_reporting, NULL) == 0)
        sem_wait(&thread_has_started);
    pthread_attr_destroy(&attributes);
}

void progress_begin_stage(const char *name, double work, double later_seconds) {
    pthread_mutex_lock(&lock);
    stage = (struct stage){
        .name = name, .start_ns = clock_ns(), .work = work, .later_seconds = later_seconds};
    if (work > 0)
        progress_print(name);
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

void progress_say_left(const char *text) {
    pthread_mutex_lock(&lock);
    work_left = text;
    pthread_mutex_unlock(&lock);
}
