#include "cli/result_files.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/replace_file.h"
#include "base/shell.h"
#include "base/utf8.h"
#include "cli/fail.h"
#include "program/saved_check.h"
#include "results/final_verdicts.h"
#include "results/gate/saved_answers.h"
#include "results/json/document_json.h"
#include "results/machine.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static struct bytes read_or_fail(const char *path) {
    struct bytes content = file_read(path, LARGEST_DOCUMENT_BYTES);
    if (!content.data && errno == EFBIG)
        fail("%s: it is too large: the limit for results is %s", path,
             size_text(LARGEST_DOCUMENT_BYTES));
    if (!content.data)
        fail("%s: %s", path, strerror(errno));
    return content;
}

struct document load_results(const char *path) {
    struct bytes content = read_or_fail(path);
    struct document document;
    const char *problem = document_parse(content.data, content.length, &document);
    if (problem)
        fail("%s: %s", path, problem);
    free(content.data);
    return document;
}

static void print_document(FILE *stream, const void *document) {
    document_print(stream, document);
}

void save_results(const char *path, const struct document *document) {
    /* A baseline file may have gained records, which bear on those that it already held. */
    finalise_verdicts(document->records);
    fail_on(file_replace(path, print_document, document));
}

static bool is_absent_or_empty(const char *path) {
    struct stat facts;
    return stat(path, &facts) != 0 || (S_ISREG(facts.st_mode) && !facts.st_size);
}

void require_place_for_results(const char *path) {
    fail_on(file_check_room(path));
    if (is_absent_or_empty(path))
        return;
    struct bytes content = read_or_fail(path);
    if (!looks_like_a_document(content.data, content.length))
        fail("%s is not a file that recbench wrote, so it will not be replaced. Move it, or choose "
             "another place",
             path);
    if (strstr(content.data, "\"question\":"))
        fail("%s holds questions for `recbench check`, so it will not be replaced. Choose another "
             "place",
             path);
    free(content.data);
}

const char *folder_of_file(const char *path) {
    const char *real = path_behind_links(path);
    return path_resolved(dirname(permanent_copy(real, strlen(real) + 1))) ?: ".";
}

static struct context context_here(void) {
    struct context all = {0};
    machine_describe_toolchain(&all);
    return (struct context){.recbench = all.recbench,
                            .architecture = all.architecture,
                            .own_code = true,
                            .stack_limit_bytes = NONE,
                            .memory_limit_bytes = NONE,
                            .migrated_from = NONE,
                            .explored = NOT_EXPLORED};
}

static struct document baseline_at(const char *path) {
    return is_absent_or_empty(path) ? (struct document){.context = context_here()}
                                    : load_results(path);
}

/* JSON holds only UTF-8. Other bytes would be stored as something else, and so not be found again.
 */
static void require_utf8(const char *text, const char *advice) {
    for (const char *c = text; *c; c += utf8_length(c))
        if (!utf8_length(c))
            fail("'%.80s' is not UTF-8, so a baseline cannot hold it. %s", text, advice);
}

static void require_storable(const char *path, const struct program *program) {
    const char *advice = "Put it in a script";
    for (size_t i = 0; i < program->command.count; i++)
        require_utf8(program->command.items[i], advice);
    for (size_t i = 0; i < program->refusals.count; i++)
        require_utf8(program->refusals.items[i], advice);
    if (shape_generator(program->input))
        require_utf8(shape_generator(program->input), advice);
    require_utf8(path_between(folder_of_file(path), path_resolved(".")), advice);
    require_utf8(program->name.function, "Give another --name");
}

void require_place_for_answers(const char *path, const struct program *program) {
    require_storable(path, program);
    fail_on(file_check_room(path));
    struct document baseline = baseline_at(path);
    if (!same_text(baseline.context.architecture, context_here().architecture))
        fail("%s was saved on another architecture. Run `recbench check --update` on it first, or "
             "choose another file",
             path);
    document_free(&baseline);
}

/* The file is read again under the lock, so that what another command has just stored is kept. */
static void store(const char *path, struct records records, bool is_update) {

    fail_on(folder_lock(folder_of_file(path)));
    struct document baseline = baseline_at(path);
    baseline.context.architecture = context_here().architecture;
    for (const struct record *each = records.items; each < records.items + records.count; each++) {
        struct record *old = stored_answer(&baseline, each);
        const char *was = old && old->threshold.saved_check
                              ? shell_words(old->threshold.saved_check->command)
                              : NULL;
        if (was && !is_update && !same_text(was, shell_words(each->threshold.saved_check->command)))
            note("%s: this replaces the question for `%s`. To keep both, give each a --name",
                 case_and_shape_text(each->name), was);
        /* The gate sees no change in an overflow whose fault was mended, but its limit returns. */
        if (old && has_fault_warning(old))
            *old = *each;
        store_answer(&baseline, *each);
    }
    save_results(path, &baseline);
    document_free(&baseline);
    folder_unlock();
}

void save_answers(const char *path, const struct program *program, const struct query *query,
                  struct records records) {
    const char *here = path_resolved(".");
    struct records answers = {0};
    for (const struct record *each = records.items; each < records.items + records.count; each++) {
        struct record answer = portable_answer(*each, here);
        struct saved_check saved_check = saved_check_of(program, query, each);
        saved_check.folder = path_between(folder_of_file(path), here);
        answer.threshold.saved_check = permanent_copy(&saved_check, sizeof saved_check);
        if (shape_sample(each->name.shape))
            note("%s has no shape, so it is not stored in %s", shape_sample(each->name.shape),
                 path);
        else
            APPEND(answers, answer);
    }
    if (answers.count)
        store(path, answers, false);
    else
        note("there is no question to store in %s", path);
    free(answers.items);
}

void update_answers(const char *path, struct records records) {
    store(path, records, true);
}
