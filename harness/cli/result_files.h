/* Results in files. Any trouble with one ends the command, and the file is left as it was. */
#ifndef RECBENCH_CLI_RESULT_FILES_H
#define RECBENCH_CLI_RESULT_FILES_H

#include "program/program_query.h"
#include "results/document.h"

struct document load_results(const char *path);
void save_results(const char *path, const struct document *document);

/* Fails now if results could not go there later, or would replace somebody's own file or saved
 * checks.
 */
void require_place_for_results(const char *path);

/* The same, for a baseline file that this program's check is to join. */
void require_place_for_answers(const char *path, const struct program *program);

/* For --save-baseline: stores the records, each with its saved check. */
void save_answers(const char *path, const struct program *program, const struct query *query,
                  struct records records);

/* For --update: the records have their saved checks already. */
void update_answers(const char *path, struct records records);

/* The absolute path of the folder that holds the file, or that will once it is saved. */
const char *folder_of_file(const char *path);

#endif
