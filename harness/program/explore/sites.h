/* Sets of call sites. The search knows a recursion by its cycle: the set of call sites that repeat
 * on the stack. Inlining can give two recursions the same functions, but not the same call sites.
 */
#ifndef RECBENCH_PROGRAM_EXPLORE_SITES_H
#define RECBENCH_PROGRAM_EXPLORE_SITES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_SITES = 48 };

/* Each site is a number that tells it from the others. An empty set is a cycle that is unknown. */
struct sites {
    uint64_t items[MOST_SITES];
    size_t count;
};

/* Does nothing if the set has the site already, or is full. */
void sites_add(struct sites *sites, uint64_t site);
bool sites_contain(const struct sites *sites, uint64_t site);

/* In these two comparisons, an unknown cycle matches another unknown one, and nothing else. */
bool sites_overlap(const struct sites *a, const struct sites *b);
bool sites_are_within(const struct sites *part, const struct sites *whole);

#endif
