/* The same grammar without recursion. Addition is associative, so counting brackets is enough. */
#include "parser.h"

long parse_iteratively(const char *text) {
    long total = 0, open = 0;
    for (;; text++) {
        for (; peek(&text) == '('; text++)
            open++;
        if (*text < '0' || *text > '9')
            return BAD_SYNTAX;
        total += *text++ - '0';
        for (; peek(&text) == ')' && open > 0; text++)
            open--;
        if (*text != '+')
            return *text == '\0' && open == 0 ? total : BAD_SYNTAX;
    }
}
