/* Reads and writes files of results, and adds the saved checks of programs to baseline files. */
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

/* ---- Paths */

bool path_is_taken(const char *path) {
    struct stat facts;
    return lstat(path, &facts) == 0;
}

static bool is_absent_or_empty(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0)
        return true;
    return S_ISREG(facts.st_mode) && facts.st_size == 0;
}

const char *folder_of_file(const char *path) {
    /* dirname changes its argument, so it gets a copy. */
    char *real_path = formatted("%s", path_behind_links(path));
    const char *folder = path_resolved(dirname(real_path));
    free(real_path);
    return folder ?: ".";
}

/* ---- Whole files */

/* The caller frees the data. */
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

/* This gives document_print the type that file_replace needs. */
static void print_document(FILE *stream, const void *document) {
    document_print(stream, document);
}

void save_results(const char *path, const struct document *document) {
    /* A baseline file may have gained records, which bear on those that it already held. */
    finalise_verdicts(document->records);
    fail_on(file_replace(path, print_document, document));
}

void require_place_for_results(const char *path) {
    fail_on(file_check_room(path));
    if (is_absent_or_empty(path))
        return;
    /* The file is searched rather than parsed, so that damaged results can still be replaced. */
    struct bytes content = read_or_fail(path);
    if (!looks_like_a_document(content.data, content.length))
        fail("%s is not a file that recbench wrote, so it will not be replaced. Move it, or choose "
             "another place",
             path);
    const char *saved_check_field = "\"question\":";
    if (strstr(content.data, saved_check_field))
        fail("%s holds questions for `recbench check`, so it will not be replaced. Choose another "
             "place",
             path);
    free(content.data);
}

/* ---- Baseline files that hold saved checks */

/* The context has no date or other fact of one run, so the file changes only when an answer does.
 */
static struct context new_baseline_context(void) {
    struct context toolchain = {0};
    machine_describe_toolchain(&toolchain);
    return (struct context){
        .recbench = toolchain.recbench,
        .architecture = toolchain.architecture,
        .own_code = true,
        .stack_limit_bytes = NONE,
        .memory_limit_bytes = NONE,
        .migrated_from = NONE,
        .explored = NOT_EXPLORED,
    };
}

static const char *this_architecture(void) {
    return new_baseline_context().architecture;
}

/* The caller frees the document. */
static struct document load_or_start_baseline(const char *path) {
    if (is_absent_or_empty(path))
        return (struct document){.context = new_baseline_context()};
    return load_results(path);
}

/* JSON holds only UTF-8. Other bytes would be stored as something else, and the saved check would
 * then differ from the command that was run. */
static void require_utf8(const char *text, const char *advice) {
    const char *rest = text;
    while (*rest) {
        size_t length = utf8_length(rest);
        if (length == 0)
            fail("'%.80s' is not UTF-8, so a baseline cannot hold it. %s", text, advice);
        rest += length;
    }
}

/* A saved check runs in the folder from which it was saved. The file holds that folder as a path
 * relative to its own, so that it works in any checkout. */
static const char *current_folder_seen_from(const char *baseline_path) {
    return path_between(folder_of_file(baseline_path), path_resolved("."));
}

static void require_storable(const char *path, const struct program *program) {
    const char *advice = "Put it in a script";
    for (size_t i = 0; i < program->command.count; i++)
        require_utf8(program->command.items[i], advice);
    for (size_t i = 0; i < program->refusals.count; i++)
        require_utf8(program->refusals.items[i], advice);
    const char *generator = shape_generator(program->input);
    if (generator)
        require_utf8(generator, advice);
    require_utf8(current_folder_seen_from(path), advice);
    require_utf8(program->name.function, "Give another --name");
}

void require_place_for_answers(const char *path, const struct program *program) {
    require_storable(path, program);
    fail_on(file_check_room(path));
    struct document baseline = load_or_start_baseline(path);
    if (!same_text(baseline.context.architecture, this_architecture()))
        fail("%s was saved on another architecture. Run `recbench check --update` on it first, or "
             "choose another file",
             path);
    document_free(&baseline);
}

/* Two different commands can have the same name, and then the second replaces the first. */
static void note_replaced_command(const struct document *baseline, const struct record *answer) {
    const struct record *old = stored_answer(baseline, answer);
    if (!old || !old->threshold.saved_check)
        return;
    const char *old_command = shell_words(old->threshold.saved_check->command);
    const char *new_command = shell_words(answer->threshold.saved_check->command);
    if (!same_text(old_command, new_command))
        note("%s: this replaces the question for `%s`. To keep both, give each a --name",
             case_and_shape_text(answer->name), old_command);
}

enum store_purpose { STORE_NEW_CHECKS, STORE_UPDATED_ANSWERS };

/* The file is read again under the lock, so that what another command has just stored is kept. */
static void store_answers(const char *path, struct records answers, enum store_purpose purpose) {
    fail_on(folder_lock(folder_of_file(path)));
    struct document baseline = load_or_start_baseline(path);
    baseline.context.architecture = this_architecture();
    for (size_t i = 0; i < answers.count; i++) {
        if (purpose == STORE_NEW_CHECKS)
            note_replaced_command(&baseline, &answers.items[i]);
        /* The gate sees no change in an overflow whose fault was mended, but its limit returns. */
        struct record *old = stored_answer(&baseline, &answers.items[i]);
        if (old && has_fault_warning(old))
            *old = answers.items[i];
        store_answer(&baseline, answers.items[i]);
    }
    save_results(path, &baseline);
    document_free(&baseline);
    folder_unlock();
}

void save_answers(const char *path, const struct program *program, const struct query *query,
                  struct records records) {
    struct records answers = {0};
    for (size_t i = 0; i < records.count; i++) {
        const struct record *record = &records.items[i];
        const char *sample = shape_sample(record->name.shape);
        if (sample) {
            note("%s has no shape, so it is not stored in %s", sample, path);
            continue;
        }
        struct saved_check saved_check = saved_check_of(program, query, record);
        saved_check.folder = current_folder_seen_from(path);
        struct record answer = portable_answer(*record, path_resolved("."));
        answer.threshold.saved_check = permanent_copy(&saved_check, sizeof saved_check);
        APPEND(answers, answer);
    }
    if (answers.count > 0)
        store_answers(path, answers, STORE_NEW_CHECKS);
    else
        note("there is no question to store in %s", path);
    free(answers.items);
}

void update_answers(const char *path, struct records records) {
    store_answers(path, records, STORE_UPDATED_ANSWERS);
}
