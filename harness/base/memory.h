/* Allocation that ends the program rather than return NULL. */
#ifndef RECBENCH_BASE_MEMORY_H
#define RECBENCH_BASE_MEMORY_H

#include "base/note.h"

#include <stdarg.h>
#include <stddef.h>

/* reallocarray, asprintf and vasprintf. The caller frees what they return. */
void *resize(void *items, size_t count, size_t size);
PRINTF_LIKE(1) char *formatted(const char *format, ...);
char *formatted_list(const char *format, va_list values);

/* Adds an item to any struct that has `items` and `count`. Start from {0}. An item's size is
 * taken as that of an array of one, or the linter would object to lists of pointers. */
#define APPEND(list, ...)                                                                          \
    do {                                                                                           \
        (list).items = with_room_for_one_more((list).items, (list).count,                          \
                                              sizeof(__typeof__((list).items[0])[1]));             \
        (list).items[(list).count] = __VA_ARGS__;                                                  \
        (list).count++;                                                                            \
    } while (0)
#define APPEND_ALL(list, more)                                                                     \
    for (size_t appended = 0; appended < (more).count; appended++)                                 \
    APPEND(list, (more).items[appended])
void *with_room_for_one_more(void *items, size_t count, size_t size);

/* Permanent memory is never freed, so that records can share it and be copied freely. */
void *permanent_copy(const void *bytes, size_t size);
PRINTF_LIKE(1) const char *permanent_text(const char *format, ...);

/* Moves the items of a list that APPEND made into permanent memory. Nothing may be added after. */
#define MAKE_PERMANENT(list)                                                                       \
    ((list).items = moved_to_permanent((list).items, (list).count * sizeof *(list).items))
void *moved_to_permanent(void *bytes, size_t size);

#endif
