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

/* What a forked child hands back. */
struct made_input {
    bool is_made;
    struct tracer_report report;
    bool ignored_bytes[UCHAR_MAX + 1];
};

static bool write_input(const struct execution *execution, int file, bool *ignored_bytes,
                        struct tracer_report *report) {
    const struct shape *input = execution->program->input;
    const struct run_request *request = &execution->request;
    if (!input_write(input, request->n, request->limits, file, report))
        return false;
    return !request->tries_damage ||
           input_damage(input, request, execution->damage, file, ignored_bytes, report);
}

/* ---- These two run in a forked child. Each takes an input_request, and fills in a made_input. */

static void generate_input(const void *given_request, void *answer) {
    const struct input_request *request = given_request;
    struct made_input *made = answer;
    if (enter_folder(request->execution->program->input_folder, &made->report))
        made->is_made =
            write_input(request->execution, request->file, made->ignored_bytes, &made->report);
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
    made->is_made = write_input(execution, file, made->ignored_bytes, &made->report);
    close(file);
    if (!made->is_made)
        unlink(path);
}

/* ---- In recbench's own process */

static bool make_in_child(void (*work)(const void *request, void *answer),
                          struct input_request request, bool *ignored_bytes,
                          struct tracer_report *report) {
    struct made_input *made;
    const char *problem = run_in_child_process(work, &request, (void **)&made, sizeof *made);
    if (!problem && made->report.ending == ENDING_CANCELLED)
        problem = "the tracer was told to stop";
    else if (!problem && !made->is_made)
        problem = made->report.problem;

    if (problem)
        report_problem(report, problem);
    else
        memcpy(ignored_bytes, made->ignored_bytes, sizeof made->ignored_bytes);
    munmap(made, sizeof *made);
    return !problem;
}

bool make_input(const struct execution *execution, int file, bool *ignored_bytes,
                struct tracer_report *report) {
    /* A generator runs under the tracer, which needs a process of its own. */
    if (shape_generator(execution->program->input))
        return make_in_child(generate_input, (struct input_request){execution, file}, ignored_bytes,
                             report);
    return write_input(execution, file, ignored_bytes, report);
}

bool make_saved_input(const struct execution *execution, struct tracer_report *report) {
    bool ignored_bytes[UCHAR_MAX + 1];
    return make_in_child(save_input, (struct input_request){.execution = execution}, ignored_bytes,
                         report);
}
