/* Allocation, growing lists and permanent memory. No function here returns NULL: if memory runs
 * out, it ends the process with a message. */
#ifndef RECBENCH_BASE_MEMORY_H
#define RECBENCH_BASE_MEMORY_H

#include "base/note.h"

#include <stdarg.h>
#include <stddef.h>

/* These work like reallocarray, calloc, asprintf and vasprintf. The caller frees the result. */
void *resize(void *items, size_t count, size_t size);
void *zeroed_array(size_t count, size_t size);
PRINTF_LIKE(1) char *formatted(const char *format, ...);
char *formatted_list(const char *format, va_list values);

/* ---- Lists. A list is any struct that has `items` and `count`. It starts as {0}, grows only
 * through these macros, and its owner frees `items`. */

/* Adds one item, which may move the others. The item's size is taken as that of an array of one,
 * because clang-tidy objects to the size of a pointer, and some lists hold pointers. */
#define APPEND(list, ...)                                                                          \
    do {                                                                                           \
        (list).items = with_room_for_one_more((list).items, (list).count,                          \
                                              sizeof(__typeof__((list).items[0])[1]));             \
        (list).items[(list).count] = __VA_ARGS__;                                                  \
        (list).count++;                                                                            \
    } while (0)

/* Adds every item of the list `more`. */
#define APPEND_ALL(list, more)                                                                     \
    for (size_t appended = 0; appended < (more).count; appended++)                                 \
    APPEND(list, (more).items[appended])

/* Returns the array, moved if it was full. APPEND calls this, and so may code that grows an array
 * one item at a time under other names than `items` and `count`. */
void *with_room_for_one_more(void *items, size_t count, size_t size);

/* ---- Permanent memory is never freed, so that records can share it and be copied freely. */

void *permanent_copy(const void *bytes, size_t size);
PRINTF_LIKE(1) const char *permanent_text(const char *format, ...);

/* Moves the items of a list that APPEND made into permanent memory. Nothing may be added after. */
#define MAKE_PERMANENT(list)                                                                       \
    ((list).items = moved_to_permanent((list).items, (list).count * sizeof *(list).items))

/* Returns a permanent copy of memory from malloc, and frees the original. */
void *moved_to_permanent(void *bytes, size_t size);

#endif
