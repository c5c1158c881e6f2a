#include "trampoline.h"

void trampoline(struct thunk next) {
    while (next.step)
        next = next.step(next.captured);
}
