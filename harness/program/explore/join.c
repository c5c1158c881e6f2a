/* Joins two strings of bytes into one. */
#include "program/explore/join.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

struct bytes joined(struct bytes first, struct bytes second) {
    size_t length = first.length + second.length;
    char *data = resize(NULL, length, sizeof *data);
    /* An absent part of a shape has NULL for its data, which memcpy must not be given. */
    if (first.length > 0)
        memcpy(data, first.data, first.length);
    if (second.length > 0)
        memcpy(data + first.length, second.data, second.length);
    return (struct bytes){data, length};
}

struct bytes permanent_joined(struct bytes first, struct bytes second) {
    struct bytes both = joined(first, second);
    both.data = moved_to_permanent(both.data, both.length);
    return both;
}
