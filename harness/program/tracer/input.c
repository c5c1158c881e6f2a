#include "program/tracer/input.h"

#include "base/memory.h"
#include "base/shell.h"
#include "base/text.h"
#include "program/tracer/tracer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool report_failed_write(struct tracer_report *report) {
    return report_problem(report, permanent_text("cannot write the input: %s", strerror(errno)));
}

static bool report_too_large(struct tracer_report *report) {
    return report_problem(report, permanent_text("the input would exceed the limit of %s",
                                                 size_text(LARGEST_INPUT_BYTES)));
}

static bool write_shape(const struct shape *shape, unsigned long n, int file,
                        struct tracer_report *report) {
    /* The stream gets a copy of the descriptor, because fclose closes it. */
    FILE *stream = fdopen(dup(file), "w");
    if (!stream)
        return report_failed_write(report);
    shape_write(shape, n, stream);
    bool is_written = !ferror(stream);
    bool is_closed = fclose(stream) == 0;
    if (!is_written || !is_closed)
        return report_failed_write(report);
    return true;
}

/* The generator is traced only so that it is held to the limits, and leaves no process behind. */
static void run_generator(const char *generator, unsigned long n, struct limits limits, int file,
                          struct tracer_report *report) {
    char *script = with_replaced(generator, "{n}", permanent_text("%lu", n));
    const char *command[] = {"/bin/sh", "-c", script, NULL};
    struct launch launch = {.command = command,
                            .environment = (const char *const *)environ,
                            .input = -1,
                            .output = file,
                            .socket = -1,
                            .file = -1,
                            .limits = limits,
                            /* One byte more than the limit shows that the limit was passed. */
                            .largest_file = LARGEST_INPUT_BYTES + 1};
    /* The size of stack that is being tried is meant for the program alone. */
    launch.limits.stack_bytes = 0;
    run_under_tracer(&launch, report);
    free(script);
}

/* Returns what went wrong, as the end of a sentence about the generator; or NULL if nothing did. */
static const char *failure_of_generator(const struct tracer_report *report, off_t printed_bytes) {
    if (report->ending == ENDING_TIMED_OUT)
        return "exceeded --timeout";
    if (report->ending == ENDING_OUT_OF_MEMORY)
        return "exceeded --memory";
    if (report->ending == ENDING_OVERFLOWED)
        return "overflowed its own stack";
    if (report->ending != ENDING_EXITED || report->exit_code != 0)
        return "failed";
    /* A pipeline succeeds if its last command does, even when an earlier one has failed. */
    if (report->child_was_killed || report->child_failed)
        return "failed";
    if (printed_bytes == 0)
        return "printed nothing";
    return NULL;
}

static bool report_failed_generator(struct tracer_report *report, const char *failure) {
    const struct printed_text *printed = &report->printed;
    const char *problem = permanent_text("the --generate command %s", failure);
    bool gave_a_reason = printed->errors[0] != '\0' && printed->reason[0] != '\0';
    if (gave_a_reason)
        problem = permanent_text("%s: %s", problem, printed->reason);
    return report_problem(report, problem);
}

static bool write_generated(const char *generator, unsigned long n, struct limits limits, int file,
                            struct tracer_report *report) {
    run_generator(generator, n, limits, file, report);
    if (report->ending == ENDING_TRACER_FAILED || report->ending == ENDING_CANCELLED)
        return false;
    struct stat facts = {0};
    fstat(file, &facts);
    if (facts.st_size > LARGEST_INPUT_BYTES)
        return report_too_large(report);
    const char *failure = failure_of_generator(report, facts.st_size);
    if (failure)
        return report_failed_generator(report, failure);
    return true;
}

bool input_write(const struct shape *input, unsigned long n, struct limits limits, int file,
                 struct tracer_report *report) {
    const char *size_problem = shape_size_problem(input, n);
    if (size_problem)
        return report_problem(report, size_problem);
    const char *generator = shape_generator(input);
    if (generator)
        return write_generated(generator, n, limits, file, report);
    return write_shape(input, n, file, report);
}
