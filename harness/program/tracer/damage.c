#include "program/tracer/damage.h"

#include "base/files.h"
#include "program/tracer/input.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

/* Few languages accept all three of these characters in any one place. */
static const char JUNK[] = "@)\"";

/* The caller frees `data`. */
static struct bytes contents_of(int file) {
    lseek(file, 0, SEEK_SET);
    return descriptor_read(file, LARGEST_INPUT_BYTES);
}

/* A program that has noticed nothing may still print timings and counts. It may also echo its
 * input, with the damage in it, and perhaps with backslashes added. */
static bool may_differ_unnoticed(int byte, struct bytes input) {
    bool is_part_of_a_number = isdigit(byte) || byte == '.' || byte == ',';
    bool is_part_of_the_damage = isspace(byte) || strchr(JUNK, byte) != NULL;
    if (is_part_of_a_number || is_part_of_the_damage || byte == '\\' || byte == '\0')
        return true;
    return memchr(input.data, byte, input.length) != NULL;
}

static size_t length_of_common_start(struct bytes a, struct bytes b) {
    size_t length = 0;
    while (length < a.length && length < b.length && a.data[length] == b.data[length])
        length++;
    return length;
}

/* A shape that changes from level to level knows its deepest point. That of any other input is
 * where the input for n + 1 first differs from it. Returns false if that input cannot be made. */
static bool find_deepest_point(const struct shape *input, const struct run_request *request,
                               struct bytes text, size_t *offset, struct tracer_report *report) {
    *offset = shape_deepest_point(input, request->n);
    if (*offset != NONE)
        return true;
    int file = memfd_create("recbench-input", MFD_CLOEXEC);
    bool is_written = input_write(input, request->n + 1, request->limits, file, report);
    if (is_written) {
        struct bytes deeper_text = contents_of(file);
        *offset = length_of_common_start(text, deeper_text);
        free(deeper_text.data);
    }
    close(file);
    return is_written;
}

/* Overwrites the first few of these bytes, and makes sure that each of them changes. */
static void write_junk(char *bytes, size_t count) {
    for (size_t i = 0; i < MIN(count, strlen(JUNK)); i++) {
        if (bytes[i] != JUNK[i])
            bytes[i] = JUNK[i];
        else if (bytes[i] != JUNK[0])
            bytes[i] = JUNK[0];
        else
            bytes[i] = JUNK[1];
    }
}

static void damage_text(struct bytes text, size_t deepest_point, enum damage damage) {
    /* A final newline is kept, because some parsers wait for it. */
    size_t end = text.length;
    if (text.length > 1 && text.data[text.length - 1] == '\n')
        end--;
    /* If the deeper input only adds to the end of this one, the last byte is damaged. */
    size_t start = MIN(deepest_point, end - 1);
    if (damage == DAMAGE_BLANKS)
        memset(text.data + start, ' ', end - start);
    else
        write_junk(text.data + start, end - start);
}

/* Damages `text`, which is the file's contents, and writes it back. */
static bool damage_file(const struct shape *input, const struct run_request *request,
                        enum damage damage, int file, struct bytes text,
                        struct tracer_report *report) {
    size_t deepest_point = 0;
    if (!find_deepest_point(input, request, text, &deepest_point, report))
        return false;
    damage_text(text, deepest_point, damage);
    if (pwrite(file, text.data, text.length, 0) != (ssize_t)text.length)
        return report_failed_write(report);
    return true;
}

bool input_damage(const struct shape *input, const struct run_request *request, enum damage damage,
                  int file, bool *ignored_bytes, struct tracer_report *report) {
    struct bytes text = contents_of(file);
    for (int byte = 0; byte <= UCHAR_MAX; byte++)
        ignored_bytes[byte] = may_differ_unnoticed(byte, text);
    bool has_succeeded = true;
    if (damage != DAMAGE_NONE)
        has_succeeded = damage_file(input, request, damage, file, text, report);
    free(text.data);
    return has_succeeded;
}
