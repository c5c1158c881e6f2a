/* Sums of digits, with brackets: 1+(2+3). Both parsers return -1 for bad syntax. The recursive one
 * also knows !, which makes 0 into 1 and the rest into 0. */
#ifndef PARSER_H
#define PARSER_H

enum { BAD_SYNTAX = -1 };

/* Skips spaces, and returns the next character without taking it. */
char peek(const char **text);

long parse_recursively(const char *text);
long parse_iteratively(const char *text);

#endif
