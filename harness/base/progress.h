/* Says on stderr, every few seconds, what a command is doing. Any thread may call these. */
#ifndef RECBENCH_PROGRESS_H
#define RECBENCH_PROGRESS_H

#include "depth/subject.h"
#include "base/text.h"

/* Nothing is said before this call, nor in the first five seconds after it. */
void progress_start(const char *command);

/* Announces a stage of a long command. Its work is in any unit, so long as equal amounts take about
 * equally long. `later_seconds` is a guess at the stages after it. */
void progress_begin_stage(const char *stage, double work, double later_seconds);
void progress_add(double work_done);

/* Notes what it is busy with. */
void progress_say(struct text what);

/* Notes the run that is about to be made. */
void progress_now(struct case_name name, unsigned long n);

#endif
