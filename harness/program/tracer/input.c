#include "program/tracer/input.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/shell.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Few languages take all three of these in any one place. */
#define JUNK "@)\""

static bool is_too_large(struct tracer_report *report) {
    return report_problem(report, permanent_text("the input would exceed the limit of %s",
                                                 size_text(LARGEST_INPUT_BYTES)));
}

static bool write_nest(const struct shape *nest, unsigned long n, int file,
                       struct tracer_report *report) {
    FILE *stream = fdopen(dup(file), "w");
    if (stream) {
        shape_write(nest, n, stream);
        bool is_written = !ferror(stream);
        if (fclose(stream) == 0 && is_written)
            return true;
    }
    return report_problem(report, permanent_text("cannot write the input: %s", strerror(errno)));
}

static bool generate(const char *generator, unsigned long n, struct limits limits, int file,
                     struct tracer_report *report) {
    char *command = with_replaced(generator, "{n}", permanent_text("%lu", n));
    limits.stack_bytes = 0;
    /* Traced only so that it is held to the limits, and leaves nothing behind. */
    run_under_tracer(&(struct launch){.command = (const char *[]){"/bin/sh", "-c", command, NULL},
                                      .environment = (const char *const *)environ,
                                      .input = -1,
                                      .output = file,
                                      .socket = -1,
                                      .file = -1,
                                      .limits = limits,
                                      .largest_file = LARGEST_INPUT_BYTES + 1},
                     report);
    free(command);
    struct stat facts = {0};
    fstat(file, &facts);
    if (report->ending == ENDING_TRACER_FAILED || report->ending == ENDING_CANCELLED)
        return false;
    if (facts.st_size > LARGEST_INPUT_BYTES)
        return is_too_large(report);
    bool has_failed = report->ending != ENDING_EXITED || report->exit_code ||
                      report->child_was_killed || report->child_failed;
    const char *failure = report->ending == ENDING_TIMED_OUT       ? "exceeded --timeout"
                          : report->ending == ENDING_OUT_OF_MEMORY ? "exceeded --memory"
                          : report->ending == ENDING_OVERFLOWED    ? "overflowed its own stack"
                          : has_failed                             ? "failed"
                          : !facts.st_size                         ? "printed nothing"
                                                                   : NULL;
    const char *printed =
        permanent_text("%s", *report->printed.errors ? report->printed.reason : "");
    return !failure ||
           report_problem(report, permanent_text("the --generate command %s%s%s", failure,
                                                 *printed ? ": " : "", printed));
}

bool input_write(const struct shape *input, unsigned long n, struct limits limits, int file,
                 struct tracer_report *report) {
    if (n > shape_largest_n(input, LARGEST_INPUT_BYTES))
        return is_too_large(report);
    return shape_generator(input) ? generate(shape_generator(input), n, limits, file, report)
                                  : write_nest(input, n, file, report);
}

static struct bytes contents_of(int file) {
    lseek(file, 0, SEEK_SET);
    return descriptor_read(file, LARGEST_INPUT_BYTES);
}

static void damage_at(struct bytes text, size_t deepest, enum damage damage) {
    /* The last line is left its end, which some parsers wait for. */
    size_t end = text.length - (text.length > 1 && text.data[text.length - 1] == '\n');
    deepest = deepest < end ? deepest : end - 1;
    if (damage == DAMAGE_BLANKS)
        memset(text.data + deepest, ' ', end - deepest);
    for (size_t i = 0; damage == DAMAGE_JUNK && JUNK[i] && deepest + i < end; i++)
        text.data[deepest + i] = JUNK[text.data[deepest + i] == JUNK[i] ? !i : i];
}

bool input_damage(const struct shape *input, const struct run_request *request, enum damage damage,
                  int file, bool *ignored_bytes, struct tracer_report *report) {
    struct bytes text = contents_of(file);
    for (int byte = 0; byte <= UCHAR_MAX; byte++)
        ignored_bytes[byte] = isdigit(byte) || isspace(byte) || strchr(JUNK "\\.,", byte) ||
                              memchr(text.data, byte, text.length);
    bool is_done = damage == DAMAGE_NONE;
    int other = is_done ? -1 : memfd_create("recbench-input", MFD_CLOEXEC);
    if (!is_done && input_write(input, request->n + 1, request->limits, other, report)) {
        struct bytes deeper = contents_of(other);
        size_t deepest = 0;
        while (deepest < text.length && deepest < deeper.length &&
               text.data[deepest] == deeper.data[deepest])
            deepest++;
        damage_at(text, deepest, damage);
        is_done =
            pwrite(file, text.data, text.length, 0) == (ssize_t)text.length ||
            report_problem(report, permanent_text("cannot write the input: %s", strerror(errno)));
        free(deeper.data);
    }
    close(other);
    free(text.data);
    return is_done;
}
