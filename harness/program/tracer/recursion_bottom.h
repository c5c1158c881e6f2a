/* Finds how deep a recursion went on a stack, from the frames that it left there. That shows even
 * where some other work went deeper, and so hid the recursion from the peak. */
#ifndef RECBENCH_PROGRAM_TRACER_RECURSION_BOTTOM_H
#define RECBENCH_PROGRAM_TRACER_RECURSION_BOTTOM_H

#include "depth/observation.h"
#include "program/tracer/memory.h"

/* Describes the recursion that left the most frames. `used` runs from the stack's deepest word to
 * its origin, and `mappings` are all of the process's. */
struct recursion_bottom find_recursion_bottom(pid_t thread, struct mappings mappings,
                                              struct address_range used);

#endif
