/* Sets of call sites. They are small, so each is an unsorted array. */
#include "program/explore/sites.h"

bool sites_contain(const struct sites *sites, uint64_t site) {
    for (size_t i = 0; i < sites->count; i++)
        if (sites->items[i] == site)
            return true;
    return false;
}

void sites_add(struct sites *sites, uint64_t site) {
    if (sites->count == MOST_SITES || sites_contain(sites, site))
        return;
    sites->items[sites->count] = site;
    sites->count++;
}

bool sites_overlap(const struct sites *a, const struct sites *b) {
    if (a->count == 0)
        return b->count == 0;
    for (size_t i = 0; i < a->count; i++)
        if (sites_contain(b, a->items[i]))
            return true;
    return false;
}

bool sites_are_within(const struct sites *part, const struct sites *whole) {
    if (part->count == 0)
        return whole->count == 0;
    for (size_t i = 0; i < part->count; i++)
        if (!sites_contain(whole, part->items[i]))
            return false;
    return true;
}
