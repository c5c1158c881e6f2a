/* Says on stderr, every few seconds, what a command is doing. Any thread may call these. */
#ifndef RECBENCH_BASE_PROGRESS_H
#define RECBENCH_BASE_PROGRESS_H

#include "base/note.h"

/* Nothing is said before this call, nor in the first five seconds after it. */
void progress_start(const char *command);

/* Announces a stage of a long command. Its work is in any unit, so long as equal amounts take about
 * equally long. `later_seconds` is a guess at the stages after it. */
void progress_begin_stage(const char *stage, double work, double later_seconds);
void progress_add(double work_done);

/* Notes what it is busy with. */
PRINTF_LIKE(1) void progress_say(const char *format, ...);

#endif
