/* The innermost frames of a stack that has overflowed. A backtrace holds no pointers, so that it
 * can be copied from one process to another. */
#ifndef RECBENCH_DEPTH_BACKTRACE_H
#define RECBENCH_DEPTH_BACKTRACE_H

#include <stddef.h>
#include <stdint.h>

enum { MOST_FRAMES = 768, MOST_CALL_SITES = 160, MOST_INLINED = 12 };

/* A position in a backtrace's `texts`. An unknown name has index 0, which is the empty text. */
typedef uint32_t text_index;

struct source_place {
    text_index function, file;
    int line;
};

/* A place in the code that frames return to. */
struct call_site {
    uint64_t address;
    text_index module; /* the executable or library that holds the code */
    uint64_t module_offset;
    uint64_t outermost_slot; /* the highest address on the stack that holds `address` */
    /* The function that owns the frame, and then those that were inlined into it. */
    struct source_place places[MOST_INLINED + 1];
    size_t inlined_count;
};

struct backtrace {
    size_t frame_count, site_count, text_bytes;
    struct {
        size_t site;       /* an index into `sites` */
        size_t bytes;      /* 0 if unknown */
    } frames[MOST_FRAMES]; /* innermost first */
    struct call_site sites[MOST_CALL_SITES];
    char texts[128 * 1024];
};

/* How many bytes from the start of a backtrace must be copied. The 2 covers the empty text, which
 * `text_bytes` leaves out, and a spare byte. */
static inline size_t backtrace_bytes(const struct backtrace *backtrace) {
    return offsetof(struct backtrace, texts) + backtrace->text_bytes + 2;
}

/* Stores a copy of a text, which needs no terminating zero, and returns its index. Returns 0 if
 * there is no room. The same text always gets the same index. */
text_index backtrace_text(struct backtrace *backtrace, const char *text, size_t length);

#endif
