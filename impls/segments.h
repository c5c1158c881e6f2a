/* A stack that grows, as a chain of segments from the heap:
 *
 *     if (!stack_has_room(SEGMENT_RESERVE))
 *         on_next_segment(callee, &arguments);
 *
 * A segment that has been left is kept, as a thread's stack keeps the pages that it has touched.
 * Freed, it would go back to the kernel, and every deep call would pay for each page again. */
#ifndef RECBENCH_SEGMENTS_H
#define RECBENCH_SEGMENTS_H

/* Room for the deepest call that a level makes: into GMP, into malloc, or to a signal handler. */
enum { SEGMENT_RESERVE = 16 * 1024 };

/* Calls `callee(arguments)` at the top of the next segment. Aborts without memory. */
void on_next_segment(void (*callee)(void *), void *arguments);

#endif
