/* Fits a straight line to the far end of a curve of peak stack against n. */
#ifndef RECBENCH_DEPTH_LINE_FIT_H
#define RECBENCH_DEPTH_LINE_FIT_H

#include "depth/peaks.h"

/* A compiler that inlines a function into itself serves up to this many levels with one frame. The
 * stack then grows in equal steps of one frame, and its peaks lie a little to either side of a
 * line. */
enum { MOST_LEVELS_PER_FRAME = 10 };

struct line_fit {
    bool holds;   /* the peaks rise by more than noise, and all lie near the line */
    double slope; /* in bytes per level */
    /* The line is drawn through the last peak. Other peaks lie up to this many bytes from it. */
    double above, below;
    unsigned long from_n, to_n; /* the range that the line was fitted to */
    unsigned long last_peak;
};

/* The points must be sorted by n. `noise` is how many bytes two peaks may differ by chance. */
struct line_fit fit_line(struct points points, double noise);

/* Whether a recursion could have made this line. A library's scratch space can also grow in step
 * with n for a while, but by less than a byte per level. */
static inline bool is_a_recursion(struct line_fit line) {
    return line.holds && line.slope >= 1;
}

/* Returns the last n that fits, if the stack follows the line from a run at `n` that left `room`
 * bytes. The room may be negative. */
unsigned long end_of_line(struct line_fit line, unsigned long n, double room);

#endif
