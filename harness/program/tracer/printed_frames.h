/* Turns the traceback that a language's runtime has printed into a backtrace. Its frames name the
 * functions of the user's program, where the unwinder would find only those of the interpreter. */
#ifndef RECBENCH_PROGRAM_TRACER_PRINTED_FRAMES_H
#define RECBENCH_PROGRAM_TRACER_PRINTED_FRAMES_H

#include "depth/backtrace.h"
#include "program/runtimes.h"

/* `report` points into `excerpt`, at the runtime's words for an overflow. If the excerpt has any
 * frames, they replace all that the backtrace held. Otherwise the backtrace is left as it is. */
void read_printed_frames(const struct frame_syntax *syntax, const char *excerpt, const char *report,
                         struct backtrace *backtrace);

#endif
