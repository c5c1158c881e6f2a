#include "results/document.h"

#include "base/fail.h"
#include "results/record.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ROOM_NEEDED_BYTES = 2 << 20, NUMBER_STYLE = JSON_REAL_PRECISION(7) };

static int by_identity(const void *a, const void *b) {
    return record_order(*(json_t *const *)a, *(json_t *const *)b);
}

static void sort_records(json_t *records) {
    size_t count = json_array_size(records);
    json_t **sorted = resize(NULL, count, sizeof(json_t *));
    for (size_t i = 0; i < count; i++)
        sorted[i] = json_incref(json_array_get(records, i));
    qsort(sorted, count, sizeof(json_t *), by_identity);
    for (size_t i = 0; i < count; i++)
        json_array_set_new(records, i, sorted[i]);
    free(sorted);
}

void document_print(FILE *stream, const json_t *context, json_t *records) {
    sort_records(records);
    fprintf(stream, "{\"format\": %d,\n\"context\": ", RESULTS_FORMAT);
    json_dumpf(context, stream, JSON_INDENT(1) | NUMBER_STYLE);
    fputs(",\n\"results\": [", stream);
    for (size_t i = 0; i < json_array_size(records); i++) {
        fputs(i ? ",\n" : "\n", stream);
        json_dumpf(json_array_get(records, i), stream, NUMBER_STYLE);
    }
    fputs("\n]}\n", stream);
}

static void make_folders(const char *folder) {
    char *path = formatted("%s/", folder);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            fail("cannot create the folder %s: %s", path, strerror(errno));
        *slash = '/';
    }
    free(path);
}

static char *draft_path(const char *folder) {
    return formatted("%s/.results.json.%d", folder, (int)getpid());
}

void document_require_room(const char *folder) {
    make_folders(folder);
    char *draft = draft_path(folder), *path = formatted("%s/results.json", folder);
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL, 0666);
    int error = descriptor < 0 ? errno : 0;
    if (!error) {
        unlink(draft);
        error = posix_fallocate(descriptor, 0, ROOM_NEEDED_BYTES);
        close(descriptor);
    }
    struct stat facts;
    if (!error && stat(path, &facts) == 0 && S_ISDIR(facts.st_mode))
        error = EISDIR;
    if (error)
        fail("cannot write %s: %s", path, strerror(error));
    free(draft);
    free(path);
}

void document_save(const char *folder, const json_t *context, json_t *records) {
    char *draft = draft_path(folder), *path = formatted("%s/results.json", folder);
    FILE *stream = fopen(draft, "wx");
    if (stream)
        document_print(stream, context, records);
    if (!stream || fflush(stream) != 0 || ferror(stream) || fsync(fileno(stream)) != 0 ||
        fclose(stream) != 0 || rename(draft, path) != 0) {
        int error = errno;
        unlink(draft);
        fail("cannot write %s: %s", path, strerror(error));
    }
    free(draft);
    free(path);
}

static json_t *parse_file(const char *path) {
    FILE *stream = fopen(path, "r");
    int first = stream ? fgetc(stream) : EOF;
    if (!stream || ferror(stream))
        fail("%s: %s", path, strerror(errno));
    if (first == EOF)
        fail("%s: the file is empty", path);
    if (first == 0xEF || first == 0xFE || first == 0xFF)
        fail("%s: it starts with a byte-order mark; save it as UTF-8 without one", path);
    ungetc(first, stream);
    json_error_t error;
    json_t *document = json_loadf(stream, JSON_DECODE_ANY, &error);
    if (!document)
        fail("%s: %s, at line %d: %s", path, feof(stream) ? "truncated JSON" : "not valid JSON",
             error.line, error.text);
    fclose(stream);
    return document;
}

static void check_record(const char *path, const json_t *record, size_t position) {
    static const char *const required[] = {"function", "strategy", "build", "measure", "status"};
    static const char *const counts[] = {"n",           "stack_limit_bytes", "peak_stack_bytes",
                                         "allocations", "peak_heap_bytes",   "instructions",
                                         "completes_at"};
    for (size_t i = 0; i < COUNT_OF(required); i++)
        if (!*record_text(record, required[i]))
            fail("%s: result %zu has no \"%s\"", path, position + 1, required[i]);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const json_t *value = json_object_get(record, counts[i]);
        if (value && !json_is_null(value) &&
            !(json_is_number(value) && json_number_value(value) >= 0))
            fail("%s: \"%s\" of result %zu is not a count", path, counts[i], position + 1);
    }
}

json_t *document_load(const char *path) {
    json_t *document = parse_file(path), *records = json_object_get(document, "results");
    double format = record_real(document, "format");
    if (format > RESULTS_FORMAT)
        fail("%s: its format is %g, and this recbench reads up to %d: use a newer recbench", path,
             format, RESULTS_FORMAT);
    if (format != RESULTS_FORMAT || !json_is_array(records) ||
        !json_is_object(json_object_get(document, "context")))
        fail("%s: not a recbench results document, which has \"format\", \"context\" and "
             "\"results\"",
             path);
    for (size_t i = 0; i < json_array_size(records); i++)
        check_record(path, json_array_get(records, i), i);
    sort_records(records);
    for (size_t i = 1; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        if (record_order(json_array_get(records, i - 1), record) == 0)
            fail("%s: it has the same %s result twice for %s %s %s", path,
                 record_text(record, "measure"), record_text(record, "function"),
                 record_text(record, "strategy"), record_text(record, "build"));
    }
    return document;
}
