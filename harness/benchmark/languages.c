/* Reads the list of programs in other languages, and hands each one to the program checker. */
#include "benchmark/languages.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/progress.h"
#include "benchmark/case_measures.h"
#include "program/program_query.h"

#include <errno.h>
#include <string.h>

/* A real list takes a few KiB. */
enum { LARGEST_LIST_BYTES = 1 << 20 };

/* The columns of a line. The command takes all the columns from its first word on. */
enum { FUNCTION_COLUMN, STRATEGY_COLUMN, BUILD_COLUMN, VERSION_COLUMN, COMMAND_COLUMN };

/* What the program must print for n. `context` is its struct language_case. */
static const char *right_value(const void *context, unsigned long n) {
    const struct language_case *item = context;
    const bool show_streams = false;
    return measure_value(item->catalog, item->reference, n, item->limits, show_streams).value;
}

/* The function's reference strategy, in the first build that has it; or NULL. */
static const struct built_case *reference_case(const struct catalog *catalog,
                                               const char *function) {
    for (size_t i = 0; i < catalog->cases.count; i++) {
        const struct built_case *item = catalog->cases.items[i];
        if (!item->unavailable && same_text(item->name.function, function) &&
            same_text(item->name.strategy, item->function->reference_strategy))
            return item;
    }
    return NULL;
}

/* The columns point into the line, whose tabs become NULs. */
static struct names split_at_tabs(char *line) {
    struct names columns = {0};
    while (line)
        APPEND(columns, strsep(&line, "\t"));
    return columns;
}

/* The program gets n as its last argument. */
static struct program program_of(struct names columns) {
    struct program program = {.name = {.function = columns.items[FUNCTION_COLUMN],
                                       .strategy = columns.items[STRATEGY_COLUMN],
                                       .build = columns.items[BUILD_COLUMN],
                                       .kind = SUBJECT_LANGUAGE},
                              .right_value = right_value};
    for (size_t i = COMMAND_COLUMN; i < columns.count; i++)
        APPEND(program.command, columns.items[i]);
    APPEND(program.command, "{n}");
    return program;
}

/* Returns a problem, or NULL. */
static const char *add_case(struct language_cases *cases, const struct catalog *catalog,
                            const char *path, struct names columns) {
    if (columns.count <= COMMAND_COLUMN)
        return permanent_text("%s is not a list of programs from `make bench LANGUAGES=`", path);
    const char *function = columns.items[FUNCTION_COLUMN];
    const struct built_case *reference = reference_case(catalog, function);
    if (!reference)
        return permanent_text("the other languages are checked against the function '%.80s', "
                              "which is not built here",
                              function);
    APPEND(*cases, (struct language_case){.program = program_of(columns),
                                          .version = columns.items[VERSION_COLUMN],
                                          .catalog = catalog,
                                          .reference = reference});
    return NULL;
}

const char *languages_read(const char *path, const struct catalog *catalog,
                           struct language_cases *cases) {
    struct bytes list = file_read(path, LARGEST_LIST_BYTES);
    if (!list.data)
        return permanent_text("%s: %s", path, strerror(errno));

    char *unread = moved_to_permanent(list.data, list.length + 1);
    while (unread) {
        char *line = strsep(&unread, "\n");
        if (line[0] == '\0')
            continue;
        struct names columns = split_at_tabs(line);
        const char *problem = add_case(cases, catalog, path, columns);
        names_free(&columns);
        if (problem)
            return problem;
    }
    return NULL;
}

/* Returns a problem, or NULL. */
static const char *measure_language(struct language_case *item, struct limits limits,
                                    struct document *results) {
    /* right_value needs both of these. They are set only now, since a case may move while its list
     * is still growing. */
    item->limits = limits;
    item->program.value_context = item;
    struct query query = BLANK_QUERY;
    query.limits = limits;
    query.stacks = (struct sizes){.items = &limits.stack_bytes, .count = 1};
    struct answer answer = answer_program_query(&item->program, &query);
    if (answer.problem)
        return answer.problem;

    APPEND_ALL(results->records, answer.records);
    const char *language = item->program.name.build;
    if (!context_build(&results->context, language))
        APPEND(results->context.builds,
               (struct build){.name = language, .compiler = item->version, .language = true});
    return NULL;
}

/* The cases run one at a time, since load would slow a JIT compiler and so move a threshold. */
const char *measure_languages(struct language_cases cases, struct limits limits,
                              struct document *results) {
    const double seconds_of_later_stages = 0;
    progress_begin_stage("other languages", (double)cases.count, seconds_of_later_stages);
    for (size_t i = 0; i < cases.count; i++) {
        const char *problem = measure_language(&cases.items[i], limits, results);
        if (problem)
            return problem;
        progress_add(1);
    }
    return NULL;
}
