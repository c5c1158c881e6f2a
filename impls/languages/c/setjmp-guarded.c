/* A handler around the tail call must outlive it, so it is no longer a tail call. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned long sum(unsigned long n, unsigned long total) {
    if (n == 0)
        return total;
    jmp_buf handler;
    if (setjmp(handler) == 0)
        return sum(n - 1, total + n);
    return sum(n - 1, total);
}

int main(int argc, char **argv) {
    printf("%lu\n", sum(strtoul(argv[argc - 1], NULL, 10), 0));
}
