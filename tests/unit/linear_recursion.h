/* The simulated recursion that most tests of thresholds start from, and the stack that it fills. */
#ifndef RECBENCH_LINEAR_RECURSION_H
#define RECBENCH_LINEAR_RECURSION_H

#include "simulation.h"

enum { STACK = 128 * 1024, ROOM = STACK - SIMULATED_RESERVE, FIRST_OVERFLOW = ROOM / 112 + 1 };

/* It takes 112 bytes per level. The arguments set any further fields. */
#define RECURSION(...) (&(struct recursion){.shape = LINE, .frame_bytes = 112, __VA_ARGS__})

#endif
