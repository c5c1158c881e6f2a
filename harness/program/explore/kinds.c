/* A hash table with linear probing. The search looks up dozens of kinds for each token of each
 * sample, which is too many for libc's search trees. */
#include "program/explore/kinds.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

enum { FIRST_SLOT_COUNT = 64 };

struct kind_slot {
    uint64_t kind;
    size_t number; /* 0 if the slot is free */
};

/* Returns the kind's slot, or else the free one that it would get. */
static struct kind_slot *slot_for(const struct kinds *kinds, uint64_t kind) {
    size_t position = hash_with(0, kind) % kinds->slot_count;
    while (kinds->slots[position].number != 0 && kinds->slots[position].kind != kind)
        position = (position + 1) % kinds->slot_count;
    return &kinds->slots[position];
}

static void double_slots(struct kinds *kinds) {
    struct kinds old = *kinds;
    kinds->slot_count = old.slot_count > 0 ? 2 * old.slot_count : FIRST_SLOT_COUNT;
    kinds->slots = zeroed_array(kinds->slot_count, sizeof *kinds->slots);
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i].number != 0)
            *slot_for(kinds, old.slots[i].kind) = old.slots[i];
    free(old.slots);
}

size_t kinds_number(const struct kinds *kinds, uint64_t kind) {
    return kinds->slot_count > 0 ? slot_for(kinds, kind)->number : 0;
}

void kinds_set_number(struct kinds *kinds, uint64_t kind, size_t number) {
    if (2 * kinds->used_slots >= kinds->slot_count)
        double_slots(kinds);
    struct kind_slot *slot = slot_for(kinds, kind);
    if (slot->number == 0)
        kinds->used_slots++;
    *slot = (struct kind_slot){kind, number};
}

bool kinds_contain(const struct kinds *kinds, uint64_t kind) {
    return kinds_number(kinds, kind) > 0;
}

bool kinds_add(struct kinds *kinds, uint64_t kind) {
    size_t number = kinds_number(kinds, kind);
    kinds_set_number(kinds, kind, number + 1);
    return number == 0;
}

void kinds_free(struct kinds *kinds) {
    free(kinds->slots);
    *kinds = (struct kinds){0};
}
