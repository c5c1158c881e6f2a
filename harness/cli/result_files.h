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

/* For --update. Stores records that already have their saved checks. */
void update_answers(const char *path, struct records records);

/* Returns the absolute path of the folder that holds the file, or will hold it once it is saved.
 * The text is permanent. It is "." if there is no such folder. */
const char *folder_of_file(const char *path);

/* Whether anything has this path, even a symbolic link that leads nowhere. */
bool path_is_taken(const char *path);

#endif
