/* The innermost frames of a stack that has overflowed. Plain bytes, so that it can pass between
 * processes. */
#ifndef RECBENCH_BACKTRACE_H
#define RECBENCH_BACKTRACE_H

#include <stddef.h>
#include <stdint.h>

enum { MOST_FRAMES = 768, MOST_CALL_SITES = 160 };

/* A place in the code that frames return to. What is unknown is empty, or 0. */
struct call_site {
    uint64_t address;
    char function[512], file[384], module[96];
    int line;
    uint64_t module_offset;
    uint64_t outermost_slot; /* the highest address on the stack that holds `address` */
};

struct backtrace {
    size_t frame_count, site_count;
    struct {
        size_t site, bytes;
    } frames[MOST_FRAMES]; /* innermost first */
    struct call_site sites[MOST_CALL_SITES];
};

#endif
