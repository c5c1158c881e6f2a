/* Loads and saves files of results, including baseline files. Any trouble with a file ends the
 * command, and leaves the file as it was. */
#ifndef RECBENCH_CLI_RESULT_FILES_H
#define RECBENCH_CLI_RESULT_FILES_H

#include "program/program_query.h"
#include "results/document.h"

/* The caller may free the document with document_free. */
struct document load_results(const char *path);
void save_results(const char *path, const struct document *document);

/* Fails if results could not be saved at this path, or if they would replace saved checks or a file
 * that recbench did not write. A command calls it before it spends time on measuring. */
void require_place_for_results(const char *path);

/* Fails if this program's checks could not be added to the baseline file at this path. */
void require_place_for_answers(const char *path, const struct program *program);

/* For --save-baseline. Stores the records, each with the saved check that can repeat it. */
void save_answers(const char *path, const struct program *program, const struct query *query,
                  struct records records);

/* Returns a record as the baseline file keeps it, with its saved check. `folder` is the absolute
 * path of the folder in which the program ran. */
struct record answer_to_save(const char *path, const char *folder,
                             const struct program_query *asked, const struct record *record);

/* Returns an empty baseline if there is no such file yet. The caller frees the document. */
struct document load_or_start_baseline(const char *path);

struct baseline_entries {
    struct records answers; /* each has its saved check */
    struct saved_explorations explorations;
};

/* Adds the entries to the baseline file, and keeps all that they do not replace. */
void store_in_baseline(const char *path, struct baseline_entries entries);

/* JSON holds only UTF-8. Other bytes would be stored as something else, and a saved check would
 * then differ from the command that was run. So this fails on them, and gives the advice. */
void require_utf8(const char *text, const char *advice);

/* Returns the absolute path of the folder that holds the file, or will hold it once it is saved.
 * The text is permanent. It is "." if there is no such folder. */
const char *folder_of_file(const char *path);

/* Whether anything has this path, even a symbolic link that leads nowhere. */
bool path_is_taken(const char *path);

#endif
