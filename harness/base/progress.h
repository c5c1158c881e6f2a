/* Says on stderr, every few seconds, what a command is doing. Any thread may call these. */
#ifndef RECBENCH_BASE_PROGRESS_H
#define RECBENCH_BASE_PROGRESS_H

#include "base/note.h"

/* Starts the regular lines of progress. The first comes five seconds after this call. */
void progress_start(const char *command);

/* Announces a stage of a long command. `work` may be in any unit, so long as equal amounts take
 * about equally long. `later_seconds` is a guess at how long the stages after this one will take.
 */
void progress_begin_stage(const char *stage, double work, double later_seconds);

/* Adds to the work that the present stage has done, in the same unit. */
void progress_add(double work_done);

/* Sets what the lines say for as long as no stage has done any work. */
PRINTF_LIKE(1) void progress_say(const char *format, ...);

/* Sets what those lines add about the work that is left, until it is set to NULL. The text must be
 * permanent. */
void progress_say_left(const char *text);

/* Prints a line of progress at once. */
void progress_print(const char *text);

#endif
