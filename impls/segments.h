/* A stack that grows, as a chain of segments from the heap:
 *
 *     if (!stack_has_room(SEGMENT_RESERVE))
 *         on_next_segment(callee, &arguments);
 *
 * Each thread has its own segments. It keeps them for its later calls, just as its ordinary stack
 * keeps the pages that it has touched, and they are freed when the thread ends. If they were freed
 * after each call, every deep call would have to get each page from the kernel again.
 *
 * stack_has_room and call_on_stack come from recbench. To use this file in your own program, write
 * those two with pthread_getattr_np and makecontext, and keep their state thread-local too. */
#ifndef RECBENCH_SEGMENTS_H
#define RECBENCH_SEGMENTS_H

/* Room for the deepest call that a level makes: into GMP, into malloc, or to a signal handler. */
enum { SEGMENT_RESERVE = 16 * 1024 };

/* Calls `callee(arguments)` at the top of the next segment, or aborts if memory has run out. The
 * callee must return, and not leave by longjmp, or its segment would count as still in use. */
void on_next_segment(void (*callee)(void *), void *arguments);

#endif
