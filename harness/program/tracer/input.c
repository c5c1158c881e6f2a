#include "program/tracer/input.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Few languages take all three of these in any one place. */
#define JUNK "@)\""

bool has_input(const struct shape *input) {
    return input->generator || is_a_nest(input);
}

bool input_depends_on_n(const struct shape *input) {
    return input->generator ? strstr(input->generator, "{n}") != NULL
                            : input->parts[OPEN].length + input->parts[CLOSE].length > 0;
}

static unsigned long repeats_of(enum shape_part part, unsigned long n) {
    return part == OPEN || part == CLOSE ? n : 1;
}

unsigned long largest_n_of(const struct shape *input) {
    const struct bytes *nest = input->parts;
    size_t once = nest[PREFIX].length + nest[MIDDLE].length + nest[SUFFIX].length;
    size_t each = nest[OPEN].length + nest[CLOSE].length;
    return each ? (LARGEST_INPUT_BYTES - once) / each : LARGEST_N;
}

struct text input_text(const struct shape *input, unsigned long n) {
    enum { SHOWN_BYTES = 120 };
    struct text text = {""};
    for (size_t part = 0; part < SHAPE_PARTS; part++)
        for (unsigned long i = 0; i < repeats_of(part, n); i++)
            text = text_of("%s%.*s", text.chars, (int)input->parts[part].length,
                           input->parts[part].data ?: "");
    make_printable(text.chars);
    return text_of("%.*s%s", SHOWN_BYTES, text.chars,
                   strlen(text.chars) > SHOWN_BYTES ? "..." : "");
}

static bool is_too_large(struct trace_report *report) {
    return report_problem(report, text_of("the input would exceed the limit of %s",
                                          size_text(LARGEST_INPUT_BYTES).chars));
}

/* In blocks of many repeats, since an input may have millions. */
static bool write_nest(const struct bytes *nest, unsigned long n, int file,
                       struct trace_report *report) {
    enum { BLOCK_BYTES = 32 << 10 };
    FILE *stream = fdopen(dup(file), "w");
    for (size_t part = 0; stream && part < SHAPE_PARTS; part++) {
        size_t length = nest[part].length, left = length ? repeats_of(part, n) : 0;
        size_t per_block = length && left > BLOCK_BYTES / length ? BLOCK_BYTES / length + 1 : left;
        char *block = resize(NULL, per_block, length ?: 1);
        for (size_t i = 0; i < per_block; i++)
            memcpy(block + i * length, nest[part].data, length);
        for (size_t count; (count = left < per_block ? left : per_block); left -= count)
            fwrite(block, length, count, stream);
        free(block);
    }
    if (!stream || ferror(stream) | fclose(stream))
        return report_problem(report, text_of("cannot write the input: %s", strerror(errno)));
    return true;
}

static bool generate(const char *generator, unsigned long n, struct limits limits, int file,
                     struct trace_report *report) {
    char *command = with_replaced(generator, "{n}", text_of("%lu", n).chars);
    limits.stack_bytes = 0;
    /* Traced only so that it is held to the limits, and leaves nothing behind. */
    trace_program(&(struct launch){.command = (const char *[]){"/bin/sh", "-c", command, NULL},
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
    if (report->ending == TRACE_FAILED || report->ending == TRACE_CANCELLED)
        return false;
    if (facts.st_size > LARGEST_INPUT_BYTES)
        return is_too_large(report);
    bool has_failed = report->ending != TRACE_EXITED || report->exit_code ||
                      report->child_was_killed || report->child_failed;
    const char *failure = report->ending == TRACE_TIMED_OUT       ? "exceeded --timeout"
                          : report->ending == TRACE_OUT_OF_MEMORY ? "exceeded --memory"
                          : report->ending == TRACE_OVERFLOWED    ? "overflowed its own stack"
                          : has_failed                            ? "failed"
                          : !facts.st_size                        ? "printed nothing"
                                                                  : NULL;
    struct text said = text_of("%s", *report->said.errors ? report->said.reason : "");
    return !failure || report_problem(report, text_of("the --generate command %s%s%s", failure,
                                                      *said.chars ? ": " : "", said.chars));
}

bool input_write(const struct shape *input, unsigned long n, struct limits limits, int file,
                 struct trace_report *report) {
    if (n > largest_n_of(input))
        return is_too_large(report);
    return input->generator ? generate(input->generator, n, limits, file, report)
                            : write_nest(input->parts, n, file, report);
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

bool input_damage(const struct shape *input, const struct probe *probe, enum damage damage,
                  int file, bool *left_out, struct trace_report *report) {
    struct bytes text = contents_of(file);
    for (int byte = 0; byte <= UCHAR_MAX; byte++)
        left_out[byte] = isdigit(byte) || isspace(byte) || strchr(JUNK "\\.,", byte) ||
                         memchr(text.data, byte, text.length);
    bool is_done = damage == DAMAGE_NONE;
    int other = is_done ? -1 : memfd_create("recbench-input", MFD_CLOEXEC);
    if (!is_done && input_write(input, probe->n + 1, probe->limits, other, report)) {
        struct bytes deeper = contents_of(other);
        size_t deepest = 0;
        while (deepest < text.length && deepest < deeper.length &&
               text.data[deepest] == deeper.data[deepest])
            deepest++;
        damage_at(text, deepest, damage);
        is_done = pwrite(file, text.data, text.length, 0) == (ssize_t)text.length ||
                  report_problem(report, text_of("cannot write the input: %s", strerror(errno)));
        free(deeper.data);
    }
    close(other);
    free(text.data);
    return is_done;
}
