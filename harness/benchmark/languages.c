#include "benchmark/languages.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/progress.h"
#include "benchmark/case_measures.h"
#include "program/program_query.h"

#include <errno.h>
#include <string.h>

enum { LARGEST_LIST_BYTES = 1 << 20, FIELDS_BEFORE_COMMAND = 4 };

static const char *right_value(const void *context, unsigned long n) {
    const struct language_case *item = context;
    return measure_value(item->catalog, item->reference, n, item->limits, false).value;
}

const char *languages_read(const char *path, const struct catalog *catalog,
                           struct language_cases *cases) {
    struct bytes list = file_read(path, LARGEST_LIST_BYTES);
    if (!list.data)
        return permanent_text("%s: %s", path, strerror(errno));
    for (char *rest, *line = strtok_r(list.data, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        struct names fields = {0};
        for (char *field; (field = strsep(&line, "\t"));)
            APPEND(fields, field);
        if (fields.count <= FIELDS_BEFORE_COMMAND)
            return permanent_text("%s is not a list of programs from `make bench LANGUAGES=`",
                                  path);
        APPEND(fields, "{n}");
        struct cases in_c =
            cases_available(cases_where(catalog->cases, fields.items[0], NULL, NULL));
        if (in_c.count)
            in_c = cases_where(in_c, NULL, in_c.items[0]->function->reference_strategy, NULL);
        if (!in_c.count)
            return permanent_text("the other languages are checked against the function '%.80s', "
                                  "which is not built here",
                                  fields.items[0]);
        struct program program = {
            .name = {fields.items[0], fields.items[1], fields.items[2], .kind = SUBJECT_LANGUAGE},
            .command = {fields.items + FIELDS_BEFORE_COMMAND, fields.count - FIELDS_BEFORE_COMMAND},
            .right_value = right_value};
        APPEND(*cases, (struct language_case){program, fields.items[3], catalog,
                                              .reference = in_c.items[0]});
    }
    return NULL;
}

/* One at a time, since load would slow a JIT compiler and so move a threshold. */
const char *measure_languages(struct language_cases cases, struct limits limits,
                              struct document *results) {
    progress_begin_stage("other languages", (double)cases.count, 0);
    for (struct language_case *item = cases.items; item < cases.items + cases.count; item++) {
        item->limits = limits;
        item->program.value_context = item;
        struct query query = USUAL_QUERY;
        query.limits = limits;
        query.stacks = (struct sizes){&limits.stack_bytes, 1};
        struct answer answer = answer_program_query(&item->program, &query);
        if (answer.problem)
            return answer.problem;
        APPEND_ALL(results->records, answer.records);
        const char *language = item->program.name.build;
        if (!context_build(&results->context, language))
            APPEND(results->context.builds,
                   (struct build){.name = language, .compiler = item->version, .language = true});
        progress_add(1);
    }
    return NULL;
}
