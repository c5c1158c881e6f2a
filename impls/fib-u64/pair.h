/* F(n) and F(n + 1). It is two words, and so is passed and returned in registers. */
#ifndef FIB_U64_PAIR_H
#define FIB_U64_PAIR_H

#include <stdint.h>

struct pair {
    uint64_t current, next;
};

static inline struct pair following(struct pair pair) {
    return (struct pair){pair.next, pair.current + pair.next};
}

#endif
