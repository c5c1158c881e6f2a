#include "cli/options.h"

#include "base/memory.h"
#include "base/text.h"
#include "cli/parse.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONG_ONLY = 256, MOST_TRACE_LINES = 10000 };

static const struct {
    const char *name;
    char letter;
    const char *value, *help;
} known[OPTION_COUNT] = {
    [OPTION_STRATEGY] = {"strategy", 's', "A,B", "strategies, or all"},
    [OPTION_BUILD] = {"build", 'b', "A,B", "builds, or all"},
    [OPTION_FUNCTION] = {"function", 'f', "A,B", "functions (default: all)"},
    [OPTION_IMPLS] = {"impls", 0, "DIR", "compile and measure your own functions, in DIR"},
    [OPTION_STACK] = {"stack", 0, "SIZE",
                      "the size of the stack (default: 8M); for a program, or unlimited"},
    [OPTION_MEMORY] = {"memory", 0, "SIZE", "the heap that a run may take (default: 2G)"},
    [OPTION_TIMEOUT] = {"timeout", 0, "SECONDS", "the CPU time that a run may take (default: 10)"},
    [OPTION_BASELINE] = {"baseline", 0, "STRATEGY", "what times are divided by (default: loop)"},
    [OPTION_COLD] = {"cold", 0, NULL, "time a first call, on memory that was never touched"},
    [OPTION_UP_TO] = {"up-to", 0, "N", "the largest n that the answer must hold for"},
    [OPTION_AT_LEAST] = {"at-least", 0, "N",
                         "exit 1 unless N completes, and every smaller n tried"},
    [OPTION_EXPECT] = {"expect", 0, "WHAT", "exit 1 unless the result is WHAT (see above)"},
    [OPTION_MAX_STACK] = {"max-stack", 0, "SIZE",
                          "exit 1 unless it is safe, with a peak of at most SIZE"},
    [OPTION_FRAMES] = {"frames", 0, NULL, "show the functions in one level of a case's overflow"},
    [OPTION_RUNS] = {"runs", 0, "N", "the most runs to spend on finding shapes (default: 20,000)"},
    [OPTION_LIMIT] = {"limit", 0, "LINES", "cut the trace here (default: 200, at most 10,000)"},
    [OPTION_OUTPUT] = {"output", 'o', "DIR", "where results.json goes (default: results/latest)"},
    [OPTION_QUICK] = {"quick", 0, NULL, "smaller sizes, shorter times, no instruction counts"},
    [OPTION_THOROUGH] = {"thorough", 0, NULL, "also run the slowest thresholds and times"},
    [OPTION_DETERMINISTIC] = {"deterministic", 0, NULL, "only what no clock affects: a baseline"},
    [OPTION_SAVE_BASELINE] = {"save-baseline", 0, "FILE",
                              "also store the results in this baseline"},
    [OPTION_LANGUAGES] = {"languages", 0, "FILE",
                          "also measure the programs that `make bench` listed here"},
    [OPTION_UPDATE] = {"update", 0, NULL, "store the new answers, even if some are worse"},
    [OPTION_TOLERANCE] = {"tolerance", 0, "PERCENT", "the change that still passes (default: 2)"},
    [OPTION_MARKDOWN] = {"markdown", 0, NULL, "print Markdown, for a pull request"},
    [OPTION_JSON] = {"json", 0, NULL, "print JSON instead of a table"},
    [OPTION_HELP] = {"help", 'h', NULL, "show this help"},
    [OPTION_VERSION] = {"version", 'V', NULL, "show the version"},
    [OPTION_PREFIX] = {"prefix", 0, "TEXT", "the input starts with this,"},
    [OPTION_OPEN] = {"open", 0, "TEXT", "then has this n times,"},
    [OPTION_MIDDLE] = {"middle", 0, "TEXT", "then this,"},
    [OPTION_CLOSE] = {"close", 0, "TEXT", "then this n times,"},
    [OPTION_SUFFIX] = {"suffix", 0, "TEXT",
                       "and ends with this. \\n, \\t, \\\\ and \\xHH are escapes"},
    [OPTION_GENERATE] = {"generate", 0, "COMMAND",
                         "or, the input is what this shell command prints"},
    [OPTION_EXIT] = {"exit", 0, "CODE", "the exit code that means \"completed\" (default: 0)"},
    [OPTION_REFUSAL] = {"refusal", 0, "TEXT", "what it prints at its depth limit; may be repeated"},
    [OPTION_NAME] = {"name", 0, "NAME", "its name in the results (default: its file's name)"},
    [OPTION_SAVE] = {"save", 0, "PATH",
                     "write an overflowing input to this new file; for explore, folder"},
};

const char *option_name(enum option_id id) {
    return known[id].name;
}

void options_print_help(option_set accepted) {
    for (size_t id = 0; id < OPTION_COUNT; id++)
        if (accepted & BIT(id))
            printf(
                "  %-4s%-23s%s\n", known[id].letter ? permanent_text("-%c,", known[id].letter) : "",
                permanent_text("--%s %s", known[id].name, known[id].value ? known[id].value : ""),
                known[id].help);
}

static void add_stack(struct options *options, size_t bytes) {
    size_t page = (size_t)getpagesize(), position = 0;
    if (bytes != UNLIMITED_STACK)
        bytes = (bytes + page - 1) / page * page;
    while (position < options->stacks.count && options->stacks.items[position] < bytes)
        position++;
    if (position < options->stacks.count && options->stacks.items[position] == bytes)
        return;
    APPEND(options->stacks, bytes);
    size_t *items = options->stacks.items;
    memmove(items + position + 1, items + position,
            (options->stacks.count - 1 - position) * sizeof *items);
    items[position] = bytes;
    options->limits.stack_bytes = items[options->stacks.count - 1];
}

static const char *parse_stack(const char *text, size_t *bytes) {
    enum { LARGEST_AMBIGUOUS = 16384 };
    *bytes = UNLIMITED_STACK;
    if (strcasecmp(text, "unlimited") == 0)
        return NULL;
    const char *problem = parse_size(text, bytes);
    if (!problem && *bytes <= LARGEST_AMBIGUOUS && !strpbrk(text, "bBkKmMgG"))
        return permanent_text("needs its unit, since `ulimit -s` counts in KiB: write %zuK or %zuB",
                              *bytes, *bytes);
    return problem;
}

/* In 65,536 the comma is part of one size, and in 64K,1M it is not. */
static const char *take_stacks(struct options *options, const char *value) {
    size_t bytes;
    const char *problem = parse_stack(value, &bytes);
    if (!problem)
        add_stack(options, bytes);
    if (!problem || !strchr(value, ',') || !parse_size(value, &bytes))
        return problem;
    char *list = formatted("%s", value), *rest;
    for (char *size = strtok_r(list, ",", &rest); size; size = strtok_r(NULL, ",", &rest)) {
        const char *own_problem = parse_stack(size, &bytes);
        if (own_problem)
            fail("--stack '%.80s' has '%.80s', which %s", value, size, own_problem);
        add_stack(options, bytes);
        problem = NULL;
    }
    free(list);
    return problem;
}

static const char *take_count(const char *value, unsigned long lowest, unsigned long highest,
                              unsigned long *count) {
    const char *problem = parse_count(value, count);
    if (!problem && (*count < lowest || *count > highest))
        return permanent_text("is not from %s to %s", count_text(lowest), count_text(highest));
    return problem;
}

/* Returns what is wrong with the value, or NULL. */
static const char *take_value(struct options *options, enum option_id id, const char *value) {
    bool is_list = id == OPTION_STRATEGY || id == OPTION_BUILD || id == OPTION_FUNCTION;
    const char **text = &options->texts[id];
    if (*text && id >= OPTION_PREFIX && id <= OPTION_GENERATE)
        return "is the second of its kind. A command takes one shape: join the two, or run it "
               "twice";
    *text = is_list && *text ? permanent_text("%s,%s", *text, value) : value;
    if (id >= OPTION_PREFIX && id <= OPTION_SUFFIX)
        return shape_check_part(value);
    unsigned long code = 0;
    const char *problem;
    switch (id) {
    case OPTION_STACK:
        return take_stacks(options, value);
    case OPTION_MEMORY:
        return parse_size(value, &options->limits.memory_bytes);
    case OPTION_MAX_STACK:
        return parse_size(value, &options->max_stack);
    case OPTION_REFUSAL:
        APPEND(options->program.refusals, value);
        return *value ? NULL : "is empty";
    case OPTION_TIMEOUT:
        return parse_seconds(value, &options->limits.seconds);
    case OPTION_UP_TO:
        return parse_count(value, &options->up_to);
    case OPTION_AT_LEAST:
        return parse_count(value, &options->at_least);
    case OPTION_TOLERANCE:
        return parse_percent(value, &options->tolerance_percent);
    case OPTION_LIMIT:
        return take_count(value, 1, MOST_TRACE_LINES, &options->call_trace_limit);
    case OPTION_RUNS:
        return take_count(value, 1, LARGEST_N, &options->most_runs);
    case OPTION_EXIT:
        problem = take_count(value, 0, UCHAR_MAX, &code);
        options->program.exit_code = (int)code;
        return problem;
    default:
        return value && !*value && !is_list ? "is empty" : NULL;
    }
}

static enum option_id option_with_code(int code) {
    enum option_id id = 0;
    while (id < OPTION_COUNT && code != LONG_ONLY + (int)id && (!code || code != known[id].letter))
        id++;
    return id;
}

static _Noreturn void refuse(int code, const char *typed) {
    enum option_id id = option_with_code(optopt);
    if (id < OPTION_COUNT)
        fail("--%s %s", known[id].name, code == ':' ? "needs a value" : "takes no value");
    if (optopt)
        fail("unknown option '-%c'. See recbench --help; a program's command line goes after --",
             isprint(optopt & 0xFF) ? optopt : '?');
    struct names names = {0};
    for (id = 0; id < OPTION_COUNT; id++)
        names_add(&names, known[id].name);
    const char *nearest =
        names_nearest(names, permanent_text("%.*s", (int)strcspn(typed + 2, "="), typed + 2));
    fail("unknown option '%.80s'%s. See recbench --help", typed,
         nearest ? permanent_text(" (did you mean '--%s'?)", nearest) : "");
}

struct options options_parse(int argc, char **argv) {
    struct option long_options[OPTION_COUNT + 1] = {{0}};
    for (int id = 0; id < OPTION_COUNT; id++)
        long_options[id] =
            (struct option){known[id].name, known[id].value != NULL, NULL, LONG_ONLY + id};
    /* The leading - keeps operands in place. The digits catch a negative number, so that it is
     * refused as one rather than as an unknown option. */
    static const char letters[] = "-:s:b:f:o:hV0::1::2::3::4::5::6::7::8::9::";

    struct options options = {.limits = USUAL_LIMITS,
                              .most_runs = 20000,
                              .texts[OPTION_OUTPUT] = "results/latest",
                              .up_to = NONE,
                              .at_least = NONE,
                              .call_trace_limit = 200,
                              .tolerance_percent = 2};
    for (int code; (code = getopt_long(argc, argv, letters, long_options, NULL)) != -1;) {
        if (code == '?' || code == ':')
            refuse(code, argv[optind - 1]);
        enum option_id id = option_with_code(code);
        if (id == OPTION_COUNT) {
            APPEND(options.operands, argv[optind - 1]);
            continue;
        }
        options.given |= BIT(id);
        const char *problem = take_value(&options, id, optarg);
        if (problem)
            fail("--%s '%.80s' %s", known[id].name, optarg, problem);
    }
    if (!options.stacks.count)
        add_stack(&options, USUAL_STACK_BYTES);
    while (optind < argc)
        APPEND(options.after_dashes, argv[optind++]);
    return options;
}
