#include "parser.h"

char peek(const char **text) {
    while (**text == ' ')
        ++*text;
    return **text;
}
