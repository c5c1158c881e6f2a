/* A made-up file format and its parser, as the oracle of a search for shapes. It has a rule for
 * each kind of shape that plain repetition cannot make. The parser counts frames, and has no real
 * stack.
 *
 * A text file is a series of statements:
 *
 *     a = ${b}         a definition, in one of several forms
 *     !a               follows the definitions from a name
 *     group:           a block, whose statements are on the indented lines that follow
 *     *12              recurses that many times
 *     @[{[]}]          brackets, each kind with a limit of its own
 *
 * A binary file is a series of records. Each is a tag, a length, and contents. */
#ifndef RECBENCH_SIMULATED_FORMAT_H
#define RECBENCH_SIMULATED_FORMAT_H

#include "program/explore/oracle.h"

/* A rule's number is also its call site. */
enum rule { RULE_NAMES, RULE_BLOCKS, RULE_COUNT, RULE_BRACKETS, RULE_RECORDS, RULES };

enum cycle_check { NOTICES_NO_CYCLE, NOTICES_DIRECT_CYCLES, NOTICES_ALL_CYCLES, CYCLE_CHECKS };

enum { SIMULATED_LIMIT = 45 };

struct format {
    struct oracle oracle; /* first, so that a pointer to it is a pointer to the whole */
    /* The brackets always have limits. If they are not `is_limited`, each resets the other's count.
     */
    bool is_limited[RULES];

    /* In these two forms, A is the name that is defined and B is the one that it refers to. */
    const char *reference_form, *value_form;
    enum cycle_check cycle_check;
    bool needs_earlier_definition; /* a name must be defined before it is referred to */
    bool frees_names_recursively;  /* it ends by recursing once for each definition */

    const char *block_head; /* the whole line */
    char indent_byte;
    size_t indent_step; /* the only step that it accepts, or 0 for any */

    bool count_takes_time; /* the count recurses no more, and a large one takes all the time */

    enum length_encoding encoding;
    long adjustment;
    size_t tag_width; /* a tag that ends with CONTAINER_TAG has records as its contents */
};

enum { CONTAINER_TAG = 0x1A, LEAF_TAG = 0x05 };

/* Fills in the oracle of a format whose other fields are set. */
void open_format(struct format *format);

/* Returns an open format with an ordinary syntax and no depth limits. */
struct format plain_format(void);

/* The result borrows the text. */
struct bytes bytes_in(const char *text);

/* A sample is binary if its name ends with ".bin". It borrows the text. */
struct sample sample_of_format(struct format *format, const char *name, struct bytes text);

#endif
