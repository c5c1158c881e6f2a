/* The list that every strategy maps, and what becomes of the new one. An empty list is NULL. */
#ifndef LIST_MAP_LIST_H
#define LIST_MAP_LIST_H

#include <stdint.h>
#include <stdlib.h>

struct cell {
    uint64_t value;
    struct cell *next;
};

/* Returns a new cell in front of a list, or aborts if memory has run out. */
static inline struct cell *cons(uint64_t value, struct cell *next) {
    struct cell *cell = malloc(sizeof *cell);
    if (!cell)
        abort();
    *cell = (struct cell){value, next};
    return cell;
}

/* Frees the list, and returns the sum of i times cell i, which is wrong if the order is. */
static inline uint64_t weigh_and_free(struct cell *list) {
    uint64_t total = 0;
    for (uint64_t i = 1; list; i++) {
        struct cell *next = list->next;
        total += i * list->value;
        free(list);
        list = next;
    }
    return total;
}

#endif
