/* calc: adds up the sum that is on its standard input. */
#include "parser.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    char *line = NULL;
    size_t room = 0;
    ssize_t length = getline(&line, &room, stdin);
    if (length > 0 && line[length - 1] == '\n')
        line[length - 1] = '\0';
    long value = length > 0 ? parse_recursively(line) : BAD_SYNTAX;
    free(line);
    if (value == BAD_SYNTAX) {
        fputs("calc: cannot read that\n", stderr);
        return 1;
    }
    printf("%ld\n", value);
    return 0;
}
