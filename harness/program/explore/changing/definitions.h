/* Finds the piece of a sample that holds two names, and that can be copied as a whole. For the
 * names `a` and `b`, these are such definitions, each with what separates two copies of it:
 *
 *     a line                       a = ${b}                  a newline
 *     a line with its block        def a():\n    return b()  a newline
 *     an element of a list         "a": {"$ref": "b"}        a comma or a semicolon
 *     a tag                        <!ENTITY a "&b;">         nothing
 */
#ifndef RECBENCH_PROGRAM_EXPLORE_CHANGING_DEFINITIONS_H
#define RECBENCH_PROGRAM_EXPLORE_CHANGING_DEFINITIONS_H

#include "program/explore/changing/sample_text.h"

struct definition {
    struct range range;    /* with no separator at either end */
    const char *separator; /* permanent */
};

/* With no grammar to go by, the same two names may have one definition of each form. */
enum { DEFINITION_FORMS = 3 };
struct definitions {
    struct definition items[DEFINITION_FORMS];
    size_t count;
};

struct definitions definitions_around(struct bytes text, struct range first, struct range second);

#endif
