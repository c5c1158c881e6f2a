#include "cli/options.h"

#include "base/parse.h"
#include "base/text.h"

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
    [OPTION_STACK] = {"stack", 0, "SIZE", "the stack a run gets, in whole pages (default: 8M)"},
    [OPTION_MEMORY] = {"memory", 0, "SIZE", "the heap a run may take (default: 2G)"},
    [OPTION_TIMEOUT] = {"timeout", 0, "SECONDS", "the time a run may take (default: 10)"},
    [OPTION_BASELINE] = {"baseline", 0, "STRATEGY", "what times are divided by (default: loop)"},
    [OPTION_AT_LEAST] = {"at-least", 0, "N", "exit 1 unless every case completes at N"},
    [OPTION_EXPECT] = {"expect", 0, "CLASS",
                       "exit 1 if a case grows faster: constant, logarithmic"},
    [OPTION_LIMIT] = {"limit", 0, "LINES", "cut the trace here (default: 200, at most 10,000)"},
    [OPTION_OUTPUT] = {"output", 'o', "DIR", "where results.json goes (default: results/latest)"},
    [OPTION_QUICK] = {"quick", 0, NULL, "smaller sizes, shorter times, no instruction counts"},
    [OPTION_DETERMINISTIC] = {"deterministic", 0, NULL, "only what no clock affects: a baseline"},
    [OPTION_TOLERANCE] = {"tolerance", 0, "PERCENT", "the change that still passes (default: 2)"},
    [OPTION_MARKDOWN] = {"markdown", 0, NULL, "print Markdown, for a pull request"},
    [OPTION_JSON] = {"json", 0, NULL, "print JSON instead of a table"},
    [OPTION_HELP] = {"help", 'h', NULL, "show this help"},
    [OPTION_VERSION] = {"version", 'V', NULL, "show the version"},
};

const char *option_name(enum option_id id) {
    return known[id].name;
}

void options_print_help(unsigned accepted) {
    for (size_t id = 0; id < OPTION_COUNT; id++)
        if (accepted & BIT(id))
            printf("  %-4s%-23s%s\n",
                   known[id].letter ? text_of("-%c,", known[id].letter).chars : "",
                   text_of("--%s %s", known[id].name, known[id].value ? known[id].value : "").chars,
                   known[id].help);
}

static void extend_list(char **list, const char *more) {
    char *longer = formatted("%s,%s", *list ? *list : "", more);
    free(*list);
    *list = longer;
}

/* Returns what is wrong with the value, or NULL. */
static const char *take_value(struct options *options, enum option_id id, const char *value) {
    const char *problem = NULL;
    switch (id) {
    case OPTION_STRATEGY:
        extend_list(&options->strategies, value);
        break;
    case OPTION_BUILD:
        extend_list(&options->builds, value);
        break;
    case OPTION_FUNCTION:
        extend_list(&options->functions, value);
        break;
    case OPTION_BASELINE:
        options->baseline = value;
        break;
    case OPTION_OUTPUT:
        options->output = value;
        return *value ? NULL : "is empty";
    case OPTION_EXPECT:
        options->expected_growth = growth_class_named(
            names_require((struct names){(const char **)growth_class_names, GROWTH_CLASSES}, value,
                          "growth class"));
        break;
    case OPTION_STACK:
        return parse_size(value, &options->limits.stack_bytes);
    case OPTION_MEMORY:
        return parse_size(value, &options->limits.memory_bytes);
    case OPTION_TIMEOUT:
        return parse_seconds(value, &options->limits.seconds);
    case OPTION_AT_LEAST:
        return parse_count(value, &options->at_least);
    case OPTION_TOLERANCE:
        return parse_percent(value, &options->tolerance_percent);
    case OPTION_LIMIT:
        problem = parse_count(value, &options->trace_limit);
        if (!problem && (!options->trace_limit || options->trace_limit > MOST_TRACE_LINES))
            problem = "is not from 1 to 10,000";
        break;
    default:
        break;
    }
    return problem;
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
        fail("unknown option '-%c'. See recbench --help", isprint(optopt & 0xFF) ? optopt : '?');
    struct names names = {0};
    for (id = 0; id < OPTION_COUNT; id++)
        names_add(&names, known[id].name);
    const char *nearest =
        names_nearest(names, text_of("%.*s", (int)strcspn(typed + 2, "="), typed + 2).chars);
    fail("unknown option '%.80s'%s. See recbench --help", typed,
         nearest ? formatted(" (did you mean '--%s'?)", nearest) : "");
}

struct options options_parse(int argc, char **argv) {
    struct option long_options[OPTION_COUNT + 1] = {{0}};
    for (int id = 0; id < OPTION_COUNT; id++)
        long_options[id] =
            (struct option){known[id].name, known[id].value != NULL, NULL, LONG_ONLY + id};
    /* The leading - keeps operands in place. The digits catch a negative number, so that it is
     * refused as one rather than as an unknown option. */
    static const char letters[] = "-:s:b:f:o:hV0::1::2::3::4::5::6::7::8::9::";

    struct options options = {.operands = resize(NULL, (size_t)argc, sizeof(char *)),
                              .output = "results/latest",
                              .limits = {8UL << 20, 2UL << 30, 10},
                              .trace_limit = 200,
                              .tolerance_percent = 2};
    for (int code; (code = getopt_long(argc, argv, letters, long_options, NULL)) != -1;) {
        if (code == '?' || code == ':')
            refuse(code, argv[optind - 1]);
        enum option_id id = option_with_code(code);
        if (id == OPTION_COUNT) {
            options.operands[options.operand_count++] = argv[optind - 1];
            continue;
        }
        options.given |= BIT(id);
        const char *problem = take_value(&options, id, optarg);
        if (problem)
            fail("--%s '%.80s' %s", known[id].name, optarg, problem);
    }
    while (optind < argc)
        options.operands[options.operand_count++] = argv[optind++];
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    options.limits.stack_bytes = (options.limits.stack_bytes + page - 1) / page * page;
    return options;
}
