#include "measure/progress.h"

#include "platform/clock.h"

#include <math.h>
#include <stdio.h>

enum { SECONDS_BETWEEN_LINES = 3 };

struct progress progress_start(void) {
    return (struct progress){.lock = PTHREAD_MUTEX_INITIALIZER, .start_ns = clock_ns()};
}

void progress_begin_stage(struct progress *progress, const char *stage, double work,
                          double later_seconds) {
    progress->stage = stage;
    progress->work = work;
    progress->work_done = 0;
    progress->later_seconds = later_seconds;
    progress->stage_start_ns = progress->last_line_ns = clock_ns();
    if (work > 0)
        fprintf(stderr, "[%5.1f s] %s\n", seconds_since(progress->start_ns), stage);
}

void progress_add(struct progress *progress, double work_done) {
    pthread_mutex_lock(&progress->lock);
    progress->work_done += work_done;
    double share = fmin(1, progress->work_done / progress->work);
    if (seconds_since(progress->last_line_ns) >= SECONDS_BETWEEN_LINES) {
        double spent = seconds_since(progress->start_ns);
        double left =
            seconds_since(progress->stage_start_ns) * (1 - share) / share + progress->later_seconds;
        fprintf(stderr, "[%5.1f s] %s: %.0f%% of all done, about %.0f s left\n", spent,
                progress->stage, 100 * spent / (spent + left), ceil(left));
        progress->last_line_ns = clock_ns();
    }
    pthread_mutex_unlock(&progress->lock);
}
