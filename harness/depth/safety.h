/* The rules that runs must meet before anything is called safe. docs/method.md lists them under
 * "What a safe verdict needs", and docs/checker/reference.md adds those for programs.
 *
 * The rules trust nothing about how the runs were chosen. They check the coverage for themselves,
 * so a search that stops early can only make a verdict inconclusive. All texts are permanent. */
#ifndef RECBENCH_DEPTH_SAFETY_H
#define RECBENCH_DEPTH_SAFETY_H

#include "depth/findings.h"

enum {
    /* Code may recurse before it checks its limit, so a refusal must hold this far beyond it. */
    TIMES_PAST_A_REFUSAL = 10,
    /* A signal, lazy binding or a larger environment can take this much more in real use. */
    ROOM_NEEDED_BYTES = 8 * 1024,
};

/* Whether a program noticed damage to its input at some n from `low` to `high`, both included. */
bool notices_damage_between(struct observations runs, unsigned long low, unsigned long high);

/* Whether a safe verdict needs runs at larger n than any so far. The runs must hold no overflow. */
bool must_go_further(const struct findings *findings);

/* Says why runs with no overflow among them do not earn a safe verdict. Returns NULL if they do. */
const char *why_not_safe(const struct findings *findings);

/* Says why the runs do not show that every size up to n completes, which is what --at-least asks.
 * Returns NULL if they do show it. */
const char *shortfall_from(const struct findings *findings, unsigned long n);

#endif
