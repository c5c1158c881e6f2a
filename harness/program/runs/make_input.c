#include "program/runs/make_input.h"

#include "base/memory.h"
#include "base/process.h"
#include "program/tracer/input.h"
#include "program/tracer/tracer.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct input_request {
    const struct execution *execution;
    int file;
};

static void write_input(const struct execution *execution, int file, struct made_input *made) {
    const struct shape *input = execution->program->input;
    const struct run_request *request = &execution->request;
    made->is_made = input_write(input, request->n, request->limits, file, &made->report);
    if (made->is_made && request->tries_damage)
        made->is_made = input_damage(input, request, execution->damage, file, made->ignored_bytes,
                                     &made->report);
}

/* ---- These two run in a forked child. Each takes an input_request, and fills in a made_input. */

static void generate_input(const void *given_request, void *answer) {
    const struct input_request *request = given_request;
    struct made_input *made = answer;
    if (enter_folder(request->execution->program->input_folder, &made->report))
        write_input(request->execution, request->file, made);
}

/* An interruption waits for the child, so it never leaves half of a file. */
static void save_input(const void *given_request, void *answer) {
    const struct execution *execution = ((const struct input_request *)given_request)->execution;
    struct made_input *made = answer;
    if (!enter_folder(execution->program->input_folder, &made->report))
        return;
    const char *path = execution->save_as;
    int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (file < 0) {
        report_problem(&made->report,
                       permanent_text("cannot create %.300s: %s", path, strerror(errno)));
        return;
    }
    write_input(execution, file, made);
    close(file);
    if (!made->is_made)
        unlink(path);
}

/* ---- In recbench's own process */

static struct made_input made_in_child(void (*work)(const void *request, void *answer),
                                       struct input_request request) {
    struct made_input *shared;
    const char *problem = run_in_child_process(work, &request, (void **)&shared, sizeof *shared);
    struct made_input made = {0};
    if (problem)
        report_problem(&made.report, problem);
    else if (shared->report.ending == ENDING_CANCELLED)
        report_problem(&made.report, "the tracer was told to stop");
    else
        made = *shared;
    munmap(shared, sizeof *shared);
    return made;
}

struct made_input make_input(const struct execution *execution, int file) {
    /* A generator runs under the tracer, which needs a process of its own. */
    if (shape_generator(execution->program->input))
        return made_in_child(generate_input, (struct input_request){execution, file});
    struct made_input made = {0};
    write_input(execution, file, &made);
    return made;
}

struct made_input make_saved_input(const struct execution *execution) {
    return made_in_child(save_input, (struct input_request){.execution = execution});
}
