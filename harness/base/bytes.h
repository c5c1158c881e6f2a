/* A string of bytes, which may hold NULs. */
#ifndef RECBENCH_BASE_BYTES_H
#define RECBENCH_BASE_BYTES_H

#include <stddef.h>

struct bytes {
    char *data;
    size_t length;
};

#endif
