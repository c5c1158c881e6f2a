/* All that recbench knows about the runtimes of other languages. Such a runtime usually catches an
 * overflow itself and prints a report, so the tracer sees no fault and must read the output.
 *
 * docs/architecture.md says how to add one. */
#ifndef RECBENCH_PROGRAM_RUNTIMES_H
#define RECBENCH_PROGRAM_RUNTIMES_H

#include <stdbool.h>
#include <stddef.h>

/* How a runtime prints one frame of a traceback. */
struct frame_syntax {
    const char *pattern; /* an extended regular expression */
    /* The numbers of the pattern's groups. A part that is not printed has no group, and is 0. */
    int function_group, file_group, line_group;
    bool is_outermost_first; /* the traceback then comes before the report */
    /* If the runtime prints a cycle only once, the line that stands above it and below it. */
    const char *cycle_border;
    /* Or the words on a line below it, which are followed by its number of frames. */
    const char *cycle_note;
};

/* One way in which a runtime reports an overflow. The output must contain both texts. The first is
 * seldom enough, since a C parser may say "stack overflow" too, and a program may name an error
 * that it has caught. Colours have been removed from the output. */
struct overflow_report {
    const char *words;
    const char *proof; /* what only the runtime prints with them, such as part of a traceback */
    const struct frame_syntax *frames; /* NULL if it prints none */
};

enum { MOST_OVERFLOW_REPORTS = 3, MOST_MEMORY_MESSAGES = 2, MOST_NAMES = 2 };

/* Only the name is required. The unused places of an array are left empty. */
struct runtime {
    const char *name;

    /* Callgrind would count the runtime's recursion and not the program's, so the count leaves out
     * the executables that these two fields describe. The first has the file names of interpreters,
     * which a version may follow, as in python3.11. The second has the names of sections or symbols
     * that the runtime leaves in a program that it is linked into. */
    const char *interpreters[MOST_NAMES];
    const char *linked_names[MOST_NAMES];

    /* A --refusal that contains this text makes a report count as a refusal. */
    const char *exception;
    struct overflow_report reports[MOST_OVERFLOW_REPORTS];

    /* What its own parser prints at its depth limit, if that could be taken for something worse. */
    const char *parser_limit;
    /* What it prints when its heap is full, unless that says "out of memory". */
    const char *memory_messages[MOST_MEMORY_MESSAGES];

    /* The rest is only for a runtime that checks its own stacks, and lets them grow far past
     * `ulimit -s`. Its programs have an ELF section of this name, which contains this text. */
    const char *elf_section, *section_text;
    unsigned long max_n; /* by this n, a recursion has filled the largest stack that it allows */
};

/* If the output fits the reports of several runtimes, the first of them is taken. */
extern const struct runtime runtimes[];
extern const size_t runtime_count;

#endif
