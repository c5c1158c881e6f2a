/* The definition as it is written, on machine words. The optimiser knows that it may reorder the
 * additions, and makes a loop of it. */
#include <stdio.h>
#include <stdlib.h>

static unsigned long sum(unsigned long n) {
    if (n == 0)
        return 0;
    return sum(n - 1) + n;
}

int main(int argc, char **argv) {
    printf("%lu\n", sum(strtoul(argv[argc - 1], NULL, 10)));
}
