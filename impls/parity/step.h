/* The one piece of work in each step. */
#ifndef PARITY_STEP_H
#define PARITY_STEP_H

/* n - 1, hidden from the optimiser, which would otherwise replace all the steps with n % 2. */
static inline unsigned long one_less(unsigned long n) {
    __asm__ volatile("" : "+r"(n));
    return n - 1;
}

#endif
