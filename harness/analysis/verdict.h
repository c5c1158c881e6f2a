/* The verdict on one stack, from the runs that were made on it.
 *
 * It trusts nothing about how those runs were chosen. It checks for itself that they cover what a
 * safe verdict needs, so a search that stops early can only make it inconclusive. */
#ifndef RECBENCH_VERDICT_H
#define RECBENCH_VERDICT_H

#include "analysis/goal.h"
#include "model/record.h"

/* What a search has found, and all that its verdict rests on. */
struct findings {
    struct evidence runs;
    struct goal goal;
    size_t stack_bytes;
    double slope; /* bytes a level if a close-up has shown a line, else 0 */
    /* Why it left out a run that it needed, if it did, and at which n. */
    enum stop skipped_for;
    unsigned long skipped_n;
};

/* Whether runs that have covered the reach with no overflow must still go on to larger n. */
bool must_go_further(const struct findings *findings);

/* Where runs at one n have ended differently, or taken different amounts of stack, an n is trusted
 * only if this many runs completed there with room to spare. */
enum { TRUSTED_RUNS = 8 };
bool runs_disagree(struct evidence runs);

/* Whether it overflowed while a JIT compiler was at work. Frames shrink once that has done, which
 * may be later in another run, so only half the boundary is trusted. */
bool races_a_compiler(struct evidence runs);
bool is_trusted(struct evidence runs, unsigned long n);

struct record judge_threshold(struct case_name name, const struct findings *findings);

/* NULL if n completed, and so did every smaller n that was tried, each at most twice the last,
 * with nothing in those runs that would stand against a safe verdict. Otherwise what stands against
 * that. */
const char *shortfall_from(const struct findings *findings, unsigned long n);

#endif
