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
    if (strstr(content.data, "\"question\":") || strstr(content.data, "\"explorations\":"))
        fail("%s holds saved checks for `recbench check`, so it will not be replaced. Choose "
             "another "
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

struct document load_or_start_baseline(const char *path) {
    if (is_absent_or_empty(path))
        return (struct document){.context = new_baseline_context()};
    return load_results(path);
}

void require_utf8(const char *text, const char *advice) {
    const char *rest = text;
    while (*rest) {
        size_t length = utf8_length(rest);
        if (length == 0)
            fail("'%.80s' is not UTF-8, so a baseline file cannot hold it. %s", text, advice);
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
    for (size_t i = 0; i < program->writes.count; i++)
        require_utf8(program->writes.items[i], "Give its folder to --writes");
    if (program->input_like)
        require_utf8(program->input_like, "Rename it");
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
static void note_replaced_command(const char *subject, const char *kind,
                                  const struct saved_check *old, const struct saved_check *new) {
    const char *old_command = shell_words(old->command);
    if (!same_text(old_command, shell_words(new->command)))
        note("%s: this replaces the %s for `%s`. To keep both, give each a --name", subject, kind,
             old_command);
}

static void add_answer(struct document *baseline, const struct record *answer) {
    const struct record *old = stored_answer(baseline, answer);
    if (old && old->threshold.saved_check)
        note_replaced_command(case_and_shape_text(answer->name), "saved check",
                              old->threshold.saved_check, answer->threshold.saved_check);
    store_answer(baseline, *answer);
}

static void add_exploration(struct document *baseline, const struct saved_exploration *new,
                            const char *file_folder) {
    for (size_t i = 0; i < baseline->context.explorations.count; i++) {
        const struct saved_exploration *old = &baseline->context.explorations.items[i];
        if (exploration_replaces(new, old, file_folder))
            note_replaced_command(new->name, "exploration", &old->check, &new->check);
    }
    store_exploration(baseline, *new, file_folder);
}

/* The file is read again under the lock, so that what another command has just stored is kept. */
void store_in_baseline(const char *path, struct baseline_entries entries) {
    fail_on(folder_lock(folder_of_file(path)));
    struct document baseline = load_or_start_baseline(path);
    baseline.context.architecture = this_architecture();
    for (size_t i = 0; i < entries.answers.count; i++)
        add_answer(&baseline, &entries.answers.items[i]);
    for (size_t i = 0; i < entries.explorations.count; i++)
        add_exploration(&baseline, &entries.explorations.items[i], folder_of_file(path));
    save_results(path, &baseline);
    document_free(&baseline);
    folder_unlock();
}

struct record answer_to_save(const char *path, const char *folder,
                             const struct program_query *asked, const struct record *record) {
    struct saved_check saved_check = saved_check_of(&asked->program, &asked->query, record);
    saved_check.folder = path_between(folder_of_file(path), folder);
    /* A sample inside the folder must be found in any checkout, however its path was typed. */
    if (saved_check.input_like && path_is_within(saved_check.input_like, folder))
        saved_check.input_like = path_between(folder, saved_check.input_like);
    struct record answer = portable_answer(*record, folder);
    answer.threshold.saved_check = permanent_copy(&saved_check, sizeof saved_check);
    return answer;
}

void save_answers(const char *path, const struct program *program, const struct query *query,
                  struct records records) {
    struct program_query asked = {.program = *program, .query = *query};
    struct baseline_entries entries = {0};
    for (size_t i = 0; i < records.count; i++)
        APPEND(entries.answers,
               answer_to_save(path, path_resolved("."), &asked, &records.items[i]));
    store_in_baseline(path, entries);
    free(entries.answers.items);
}
