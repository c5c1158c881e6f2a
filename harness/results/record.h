/* One result: a measure of a subject, with every judgement already made. docs/results-format.md
 * says what the fields mean. A count that is absent is NONE, a real NAN, and a text NULL. */
#ifndef RECBENCH_RESULTS_RECORD_H
#define RECBENCH_RESULTS_RECORD_H

#include "base/limits.h"
#include "base/names.h"
#include "base/shape.h"
#include "base/text.h"
#include "results/vocabulary.h"

/* The strategy and the build of a program, which has neither. */
#define PROGRAM_LABEL "program"

struct case_name {
    const char *function, *strategy, *build;
    enum subject_kind kind;
    const struct shape *shape; /* of the input, in a program's threshold; else NULL */
};

/* A depth limit is at least this. So is the smallest size of a function that names none. */
enum { SMALLEST_LIMIT = 10 };

struct point {
    unsigned long n, peak;
};

struct points {
    struct point *items;
    size_t count;
};

struct frame {
    const char *function, *file, *module;
    unsigned long line, bytes, offset;
    bool inlined; /* into the function before it, whose frame it shares */
};

/* One turn of a recursion, outermost frame first. */
struct cycle {
    struct frame *items;
    size_t count;
};

/* ---- The figures of each measure */

struct stack_figures {
    unsigned long peak_stack_bytes;
    /* Only for a case. */
    unsigned long peak_heap_bytes, allocations;
    const char *value_digest; /* if its function has no reference */
    /* Only for a command that was run once as it is, and overflowed. */
    const char *process;
    struct cycle cycle;
};

struct growth {
    enum growth_class kind;
    double bytes_per_level;
    unsigned long from_n, to_n; /* the span of that slope */
    struct points points;
};

/* What a baseline file keeps so that a program's threshold can be found again: the options it was
 * given.
 */
struct saved_check {
    struct names command, refusals;
    const char *folder; /* to run it in, from the baseline file's own */
    unsigned long exit_code, memory_bytes, up_to, at_least, max_stack_bytes;
    double timeout_seconds;
    bool expects_safe;
    bool may_be_rejected; /* it is invalid input that overflowed, so all it must do is not overflow
                           */
};

enum { MOST_WARNINGS = 8 };

struct threshold {
    enum verdict verdict;
    enum boundary boundary;
    unsigned long peak_stack_bytes;
    unsigned long completes_at, refuses_at, overflows_at, tried_to, max_n;
    unsigned long safe_limit, estimated_at, reserve_bytes, own_stack_bytes, run_count;
    /* How the first run that did not complete ended, or is expected to end if the boundary is only
     * estimated. STATUS_OK if there is no boundary. */
    enum status limited_by;
    enum stop stopped_by;
    unsigned long safe_limit_in_every_build;
    bool or_sooner;
    bool still_growing;
    bool varies; /* its figures may differ from run to run */
    const char *runtime, *process;
    double bytes_per_level;              /* if its runs lie on a line */
    const char *warnings[MOST_WARNINGS]; /* those that are not used are NULL */
    struct cycle cycle;
    unsigned long cycle_levels;
    const struct saved_check *saved_check; /* in a baseline file; else NULL */
};

struct timing {
    double median_ns, ratio, ratio_low, ratio_high;
    unsigned long samples, processes, page_faults;
    unsigned long ratio_digits; /* the significant digits that the interval supports */
    const char *reference_strategy;
    bool other_algorithm, equals_reference, stateful, machine_was_busy;
};

/* The time of a whole process, as hyperfine measured it. */
struct hyperfine_figures {
    double median_ns, min_ns, max_ns;
    unsigned long samples;
    double in_process_ns;      /* recbench's own time for the same call */
    unsigned long stack_bytes; /* that both had */
};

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

/* ---- Records. All that a record points to is permanent, so it can be copied freely. */

struct record {
    /* These four identify it. */
    struct case_name name;
    enum measure measure;
    unsigned long n, stack_limit_bytes;

    /* A threshold has STATUS_OK unless one of its runs gave a wrong value or crashed. */
    enum status status;
    const char *cause;
    unsigned long failed_at;
    const char *problem;  /* why the measure could not be taken. Such a record is never stored */
    const char *compiler; /* of a program */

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

/* A record with no figures. */
struct record record_new(struct case_name name, enum measure measure, enum status status);

/* These take a record of any measure. They return an empty cycle or NULL if it has no such part. */
struct cycle record_cycle(const struct record *record);
const char *record_process(const struct record *record);
const struct saved_check *record_saved_check(const struct record *record);

/* The size of the stack on which a threshold had its peak: a thread's own, or else the main one. */
size_t size_of_deepest_stack(const struct record *record);

/* The word that is stored as "status". For a threshold it names the boundary, unless a run gave a
 * wrong value or crashed. */
const char *status_word(const struct record *record);

/* Undoes that. Returns false if no record of its measure has such a word. */
bool set_status_from_word(struct record *record, const char *word);

/* Like strcmp. A record is known by its case, shape, measure, n and stack size. */
int case_order(struct case_name a, struct case_name b);
int record_order(const struct record *a, const struct record *b);
void records_sort(struct records records);

/* Whether a ratio is within 1% of 1, or its interval holds 1. */
bool is_as_good_as_equal(const struct timing *time);

/* "sum naive gcc-O2" */
const char *case_text(struct case_name name);

/* "calc, '(' ... ')'": the same, with enough of its shape to tell it from others. */
const char *case_and_shape_text(struct case_name name);

/* "8 MiB", or "unlimited" */
const char *stack_text(size_t stack_bytes);

/* "crashed at n = 5: aborted (SIGABRT)" */
const char *status_text(const struct record *record);

/* Whether they have the same functions, with the same bytes. */
bool same_cycle(struct cycle a, struct cycle b);

#endif
