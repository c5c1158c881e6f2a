/* A record is one result: one measure of one subject, with every judgement already made.
 * docs/results-format.md says more of what the fields mean. A count that is absent is NONE, a real
 * number that is absent is NAN, and a text that is absent is NULL. */
#ifndef RECBENCH_RESULTS_RECORD_H
#define RECBENCH_RESULTS_RECORD_H

#include "base/limits.h"
#include "base/names.h"
#include "base/shape.h"
#include "base/text.h"
#include "results/vocabulary.h"

/* The strategy and the build of a program, which has neither. */
#define PROGRAM_LABEL "program"

/* The name of a subject. A case is one strategy of one function in one build. A program has its own
 * name as its `function`. */
struct case_name {
    const char *function, *strategy, *build;
    enum subject_kind kind;
    const struct shape *shape; /* of the input, in a program's threshold; otherwise NULL */
};

/* Code that refuses an n below this is taken to reject its input, and not to have a depth limit.
 * This is also the smallest size of a function that names no sizes of its own. */
enum { SMALLEST_LIMIT = 10 };

/* The peak stack, in bytes, of a run at n. */
struct point {
    unsigned long n, peak;
};

struct points {
    struct point *items;
    size_t count;
};

/* One stack frame of a recursion. */
struct frame {
    const char *function, *file;
    const char *module; /* the executable or the library that holds the function */
    unsigned long line; /* where the function calls the next one */
    unsigned long bytes;
    unsigned long offset; /* of that call, in the module */
    bool inlined;         /* into the function before it, whose frame it shares */
};

/* The frames that a recursion repeats at each level, outermost first. */
struct cycle {
    struct frame *items;
    size_t count;
};

/* ---- The figures of each measure */

struct stack_figures {
    unsigned long peak_stack_bytes;
    /* Only a case has these. */
    unsigned long peak_heap_bytes, allocations;
    const char *value_digest; /* to compare strategies by, if the function has no reference */
    /* Only a command that was run once as it is, and overflowed, has these. */
    const char *process;
    struct cycle cycle;
};

struct growth {
    enum growth_class kind;
    double bytes_per_level;
    unsigned long from_n, to_n; /* the range of n over which bytes_per_level was measured */
    struct points points;
};

/* The options that a program's threshold was found with. A baseline file keeps them, so that
 * `recbench check` can run the same search again. */
struct saved_check {
    struct names command, refusals;
    const char *folder;     /* where the command runs, relative to the baseline file's folder */
    const char *input_like; /* a sample's path from that folder, or NULL */
    bool limits_writes;     /* the program may write only to its private folder and to `writes` */
    struct names writes;
    unsigned long exit_code, memory_bytes, up_to, at_least, max_stack_bytes;
    double timeout_seconds;
    bool expects_safe;
    /* The input is invalid but once overflowed. The program may reject it, but must not overflow.
     */
    bool may_be_rejected;
};

enum { MOST_WARNINGS = 8 };

/* How deep a subject can go on a stack of one size. */
struct threshold {
    enum verdict verdict;
    enum boundary boundary;

    /* What the runs showed. */
    unsigned long completes_at; /* the largest n that completed, below any that did not */
    unsigned long refuses_at;   /* the smallest n that was stopped by the code's own depth limit */
    unsigned long overflows_at; /* the smallest n that overflowed */
    bool or_sooner;             /* a smaller n, which was not seen to overflow, may do so too */
    unsigned long estimated_at; /* where the boundary should be, if runs there were too slow */
    /* How the first run that did not complete ended, or is expected to end if the boundary is only
     * estimated. This is STATUS_OK if there is no boundary. */
    enum status limited_by;
    enum limit_kind limit_kind; /* of the limit at `refuses_at` */
    bool varies;                /* the figures may differ from run to run */

    /* How far the search went. */
    unsigned long tried_to; /* the largest n that was run */
    unsigned long max_n;    /* the largest n that the search had to try */
    unsigned long run_count;
    enum stop stopped_by;

    /* The use of the stack. */
    unsigned long peak_stack_bytes;
    unsigned long reserve_bytes;   /* the part of the stack that is gone before the code starts */
    unsigned long own_stack_bytes; /* the room on a thread or a coroutine, if the peak was there */
    double bytes_per_level;        /* if the runs lie on a line */
    bool still_growing;            /* nothing overflowed, but the stack was still rising */

    /* The depth limits to recommend for code that overflows. */
    unsigned long safe_limit;
    unsigned long safe_limit_in_every_build;

    /* Where it overflowed. */
    const char *runtime; /* the language runtime that reported the overflow, if one did */
    const char *process; /* the program that overflowed, if it is not the one that was launched */
    struct cycle cycle;
    unsigned long cycle_levels; /* how many levels share the cycle, if more than one */

    /* The functions in `cycle` recursed on the sample that names the record, or inlining may hide
     * that they did, and no shape deepened them. Such a record has no figures, and its verdict is
     * inconclusive. */
    bool untested;

    const char *warnings[MOST_WARNINGS];   /* those that are not used are NULL */
    const struct saved_check *saved_check; /* in a baseline file; otherwise NULL */
};

struct timing {
    double median_ns;
    /* The ratio to the time of the reference strategy, and the confidence interval of that ratio.
     */
    double ratio, ratio_low, ratio_high;
    unsigned long samples, processes, page_faults;
    unsigned long ratio_digits; /* the significant digits that the interval supports */
    const char *reference_strategy;
    bool other_algorithm;  /* the reference strategy uses another algorithm */
    bool equals_reference; /* see is_as_good_as_equal */
    bool stateful;         /* a first call makes later ones cheaper */
    bool machine_was_busy; /* other work shared the core, or took every CPU */
};

/* The time of a whole process, as hyperfine measured it. */
struct hyperfine_figures {
    double median_ns, min_ns, max_ns;
    unsigned long samples;
    double in_process_ns;      /* recbench's own time for the same call */
    unsigned long stack_bytes; /* the size of the stack in both measurements */
};

/* One line of a call trace. */
struct stored_event {
    const char *text;
    unsigned long line; /* in the strategy's source */
    enum call_event event;
    unsigned long depth, stack_bytes;
    bool on_heap;
};

struct stored_call_trace {
    const char *value;
    struct stored_event *items;
    size_t count;
};

struct stored_instruction {
    const char *text;
    unsigned long line; /* in the strategy's source */
    enum mark mark;
};

struct stored_machine_code {
    struct stored_instruction *items;
    size_t count;
};

/* ---- Records. All that a record points to is in permanent memory, so a record can be copied
 * freely and is never freed. */

struct record {
    /* These four identify the record. */
    struct case_name name;
    enum measure measure;
    unsigned long n, stack_limit_bytes;

    /* A threshold has STATUS_OK unless one of its runs gave a wrong value or crashed. */
    enum status status;
    const char *cause;
    unsigned long failed_at; /* for a growth or a threshold, the n of the run that failed */
    const char *problem;     /* why the measure could not be taken. Such a record is never stored */
    const char *compiler;    /* that built the subject, if it is a program */
    struct names unmet;      /* a line for each expectation that this record failed */
    const char *repeat_command; /* a shell command that measures it again, or NULL */

    /* Only the member that belongs to `measure` may be used. */
    union {
        struct stack_figures stack;
        struct growth growth;
        struct threshold threshold;
        struct timing time; /* for MEASURE_TIME and MEASURE_COLD_TIME */
        struct hyperfine_figures hyperfine;
        unsigned long instructions;
        const char *value;
        struct stored_call_trace call_trace;
        struct stored_machine_code machine_code;
    };
};

struct records {
    struct record *items;
    size_t count;
};

/* Returns a record whose figures are all absent. */
struct record record_new(struct case_name name, enum measure measure, enum status status);

/* These take a record of any measure. They return an empty cycle or NULL if it has no such part. */
struct cycle record_cycle(const struct record *record);
const char *record_process(const struct record *record);
const struct saved_check *record_saved_check(const struct record *record);

/* Returns the size of the stack on which a threshold had its peak. That is the main stack, unless
 * the peak was on a thread or a coroutine. */
size_t size_of_deepest_stack(const struct record *record);

/* Returns the word that is stored as "status". For a threshold it names the boundary, unless a run
 * gave a wrong value or crashed. */
const char *status_word(const struct record *record);

/* Reverses status_word. Returns false if no record of this measure can have the word. */
bool set_status_from_word(struct record *record, const char *word);

/* These compare as strcmp does. Records are ordered by case, shape, measure, n and stack size, and
 * a document never holds two that are equal in all of those. */
int case_order(struct case_name a, struct case_name b);
int record_order(const struct record *a, const struct record *b);
void records_sort(struct records records);

/* Returns whether the cycles have the same functions, with frames of the same sizes. */
bool same_cycle(struct cycle a, struct cycle b);

/* Returns whether the ratio is within 1% of 1, or its interval holds 1. */
bool is_as_good_as_equal(const struct timing *time);

/* ---- Texts for messages and tables. The caller never frees them. */

/* Names a subject, as in "sum naive gcc-O2" or "calc". */
const char *case_text(struct case_name name);

/* Names a subject with enough of its shape to tell it from others. */
const char *case_and_shape_text(struct case_name name);

/* Gives the size of a stack, as in "8 MiB" or "unlimited". */
const char *stack_text(size_t stack_bytes);

/* Says how a measure ended, as in "crashed at n = 5: aborted (SIGABRT)". */
const char *status_text(const struct record *record);

#endif
