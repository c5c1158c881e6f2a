#include "measure/languages.h"

#include "measure/case_measures.h"
#include "measure/depth.h"
#include "measure/progress.h"
#include "model/memory.h"

#include <errno.h>
#include <string.h>

enum { LARGEST_LIST_BYTES = 1 << 20, FIELDS_BEFORE_COMMAND = 4 };

static struct language_case read_case(const char *path, char *line, const struct catalog *catalog) {
    struct names fields = {0};
    for (char *field; (field = strsep(&line, "\t"));)
        APPEND(fields, field);
    if (fields.count <= FIELDS_BEFORE_COMMAND)
        fail("%s is not a list of programs from `make bench LANGUAGES=`", path);
    APPEND(fields, "{n}");
    struct cases in_c = cases_available(cases_where(catalog->cases, fields.items[0], NULL, NULL));
    if (in_c.count)
        in_c = cases_where(in_c, NULL, in_c.items[0]->function->baseline, NULL);
    if (!in_c.count)
        fail(
            "the other languages are checked against the function '%.80s', which is not built here",
            fields.items[0]);
    return (struct language_case){
        .name = {fields.items[0], fields.items[1], fields.items[2]},
        .version = fields.items[3],
        .command = {fields.items + FIELDS_BEFORE_COMMAND, fields.count - FIELDS_BEFORE_COMMAND},
        .reference = in_c.items[0]};
}

struct language_cases languages_read(const char *path, const struct catalog *catalog) {
    struct bytes list = file_read(path, LARGEST_LIST_BYTES);
    if (!list.data)
        fail("%s: %s", path, strerror(errno));
    struct language_cases cases = {0};
    for (char *rest, *line = strtok_r(list.data, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest))
        APPEND(cases, read_case(path, line, catalog));
    return cases;
}

struct reference {
    const struct catalog *catalog;
    const struct built_case *item;
    struct limits limits;
};

static const char *right_value(const void *context, unsigned long n) {
    const struct reference *reference = context;
    return measure_value(reference->catalog, reference->item, n, reference->limits, false).value;
}

static struct record threshold_of(const struct language_case *item, const struct catalog *catalog,
                                  struct limits limits) {
    struct program program = {.name = lasting_text("%s", case_text(item->name).chars),
                              .command = item->command,
                              .right_value = right_value,
                              .value_context =
                                  &(struct reference){catalog, item->reference, limits}};
    struct logbook book = logbook_open(program_open(&program, limits), limits);
    struct record record = measure_threshold(&book, &USUAL_REQUEST, limits.stack_bytes, NULL);
    logbook_close(&book);
    record.name = item->name;
    return record;
}

/* One at a time, since load would slow a JIT compiler and so move a threshold. */
void measure_languages(struct language_cases cases, const struct catalog *catalog,
                       struct limits limits, struct document *results) {
    struct progress progress = progress_start();
    progress_begin_stage(&progress, "other languages", (double)cases.count, 0);
    for (const struct language_case *item = cases.items; item < cases.items + cases.count; item++) {
        APPEND(results->records, threshold_of(item, catalog, limits));
        if (!context_build(&results->context, item->name.build))
            APPEND(results->context.builds, (struct build){.name = item->name.build,
                                                           .compiler = item->version,
                                                           .language = true});
        progress_add(&progress, 1);
    }
}
