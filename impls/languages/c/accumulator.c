/* A tail call, on machine words. It is a jump only where the optimiser makes it one. */
#include <stdio.h>
#include <stdlib.h>

static unsigned long sum(unsigned long n, unsigned long total) {
    if (n == 0)
        return total;
    return sum(n - 1, total + n);
}

int main(int argc, char **argv) {
    printf("%lu\n", sum(strtoul(argv[argc - 1], NULL, 10), 0));
}
