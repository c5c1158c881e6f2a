/* Reads the command line with getopt_long, and checks the value of each option. Whether the options
 * suit the command is checked later, in usage.c.
 *
 * Each take_ function stores a value in the options. It returns NULL, or what is wrong with the
 * value, worded to follow it as in parse.h. */
#include "cli/options.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/thread_pool.h"
#include "cli/parse.h"
#include "results/saved_exploration.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The help in option_table.c states these figures too. */
enum {
    DEFAULT_TOLERANCE_PERCENT = 2,
    DEFAULT_CALL_TRACE_LINES = 200,
    MOST_CALL_TRACE_LINES = 10000,
};

/* getopt_long returns this plus the id for a long option, which no letter can be mistaken for. */
enum { FIRST_LONG_OPTION_CODE = 256 };

/* `ulimit -s 8192` means 8 MiB, so a stack size up to this could be meant as bytes or as KiB. */
enum { LARGEST_AMBIGUOUS_STACK = 16384 };

/* ---- The value of --stack */

static int compare_sizes(const void *a, const void *b) {
    return count_order(*(const unsigned long *)a, *(const unsigned long *)b);
}

static size_t rounded_up_to_pages(size_t bytes) {
    size_t page_bytes = (size_t)getpagesize();
    size_t pages = (bytes + page_bytes - 1) / page_bytes;
    return pages * page_bytes;
}

static void add_stack(struct options *options, size_t bytes) {
    struct sizes *stacks = &options->stacks;
    if (bytes != UNLIMITED_STACK)
        bytes = rounded_up_to_pages(bytes);
    if (sizes_contain(*stacks, bytes))
        return;
    APPEND(*stacks, bytes);
    qsort(stacks->items, stacks->count, sizeof *stacks->items, compare_sizes);
    options->limits.stack_bytes = stacks->items[stacks->count - 1];
}

static const char *take_one_stack(struct options *options, const char *text) {
    if (strcasecmp(text, "unlimited") == 0) {
        add_stack(options, UNLIMITED_STACK);
        return NULL;
    }
    size_t bytes;
    const char *problem = parse_size(text, &bytes);
    if (problem)
        return problem;
    bool has_unit = strpbrk(text, "bBkKmMgG") != NULL;
    if (!has_unit && bytes <= LARGEST_AMBIGUOUS_STACK)
        return permanent_text("needs its unit, since `ulimit -s` counts in KiB: write %zuK or %zuB",
                              bytes, bytes);
    add_stack(options, bytes);
    return NULL;
}

/* The comma in 65,536 is part of one size, while the comma in 64K,1M separates two. */
static bool is_list_of_sizes(const char *value) {
    size_t bytes;
    bool is_one_size = parse_size(value, &bytes) == NULL;
    bool has_only_commas = value[strspn(value, ",")] == '\0';
    return strchr(value, ',') && !is_one_size && !has_only_commas;
}

static const char *take_stacks(struct options *options, const char *value) {
    if (!is_list_of_sizes(value))
        return take_one_stack(options, value);

    char *list = formatted("%s", value);
    char *rest;
    for (char *size = strtok_r(list, ",", &rest); size; size = strtok_r(NULL, ",", &rest)) {
        const char *problem = take_one_stack(options, size);
        if (problem)
            fail("--stack '%.80s' has '%.80s', which %s", value, size, problem);
    }
    free(list);
    return NULL;
}

/* ---- The values of the other options */

static const char *parse_count_in_range(const char *value, unsigned long lowest,
                                        unsigned long highest, unsigned long *count) {
    const char *problem = parse_count(value, count);
    if (problem)
        return problem;
    if (*count < lowest || *count > highest)
        return permanent_text("is not from %s to %s", count_text(lowest), count_text(highest));
    return NULL;
}

static const char *take_exit_code(struct options *options, const char *value) {
    unsigned long code = 0;
    const char *problem = parse_count_in_range(value, 0, UCHAR_MAX, &code);
    options->program.exit_code = (int)code;
    return problem;
}

static const char *check_not_empty(const char *value) {
    return *value == '\0' ? "is empty" : NULL;
}

static const char *check_is_a_file(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0)
        return permanent_text("cannot be found: %s", strerror(errno));
    return S_ISDIR(facts.st_mode) ? "is a folder, not a file" : NULL;
}

/* The program may be the one to create the file or folder. */
static const char *check_could_exist(const char *path) {
    char *copy = formatted("%s", path);
    bool has_a_folder = access(dirname(copy), F_OK) == 0;
    free(copy);
    return has_a_folder ? check_not_empty(path) : "is in a folder that does not exist";
}

/* -s, -b and -f may be repeated. selection.c checks their names, once it has the catalogue. */
static const char *take_names(struct options *options, enum option_id id, const char *value) {
    const char *earlier = options->texts[id];
    options->texts[id] = earlier ? permanent_text("%s,%s", earlier, value) : value;
    return NULL;
}

static const char *take_value(struct options *options, enum option_id id, const char *value) {
    if (id == OPTION_STRATEGY || id == OPTION_BUILD || id == OPTION_FUNCTION)
        return take_names(options, id, value);

    /* If the last --open won, the user would believe that both shapes had been checked. */
    if (options->texts[id] && (BIT(id) & INPUT_OPTIONS))
        return "is the second of its kind. A command takes one shape: join the two, or run it "
               "twice";
    options->texts[id] = value;
    if (BIT(id) & NEST_OPTIONS)
        return shape_check_part(value);

    switch (id) {
    case OPTION_STACK:
        return take_stacks(options, value);
    case OPTION_MEMORY:
        return parse_size(value, &options->limits.memory_bytes);
    case OPTION_MAX_STACK:
        return parse_size(value, &options->max_stack);
    case OPTION_REFUSAL:
        APPEND(options->program.refusals, value);
        return check_not_empty(value);
    case OPTION_TIMEOUT:
        return parse_seconds(value, &options->limits.seconds);
    case OPTION_UP_TO:
        return parse_count(value, &options->up_to);
    case OPTION_AT_LEAST:
        return parse_count(value, &options->at_least);
    case OPTION_TOLERANCE:
        return parse_percent(value, &options->tolerance_percent);
    case OPTION_LIMIT:
        return parse_count_in_range(value, 1, MOST_CALL_TRACE_LINES, &options->call_trace_limit);
    case OPTION_BOUNDED:
        names_add(&options->bounded, value);
        return check_not_empty(value);
    case OPTION_RUNS:
        return parse_count_in_range(value, 1, LARGEST_N, &options->most_runs);
    case OPTION_JOBS:
        return parse_count_in_range(value, 1, MOST_POOL_THREADS, &options->jobs);
    case OPTION_INPUT_LIKE:
        options->program.input_like = value;
        return check_is_a_file(value);
    case OPTION_WRITES:
        APPEND(options->program.writes, value);
        return check_could_exist(value);
    case OPTION_EXIT:
        return take_exit_code(options, value);
    default:
        return check_not_empty(value);
    }
}

/* ---- The command line as a whole */

/* Returns the option that a code from getopt_long stands for, or OPTION_COUNT if there is none. */
static enum option_id option_with_code(int code) {
    if (code >= FIRST_LONG_OPTION_CODE)
        return (enum option_id)(code - FIRST_LONG_OPTION_CODE);
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        char letter = option_specs[id].letter;
        if (letter && letter == code)
            return id;
    }
    return OPTION_COUNT;
}

const char *option_without_value(const char *word) {
    int name_length = (int)strcspn(word, "=");
    return permanent_text("%.*s", name_length, word);
}

static _Noreturn void fail_on_unknown_long_option(const char *word) {
    struct names names = {0};
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        names_add(&names, option_specs[id].name);
    const char *typed_name = option_without_value(word + strlen("--"));
    const char *nearest = names_nearest(names, typed_name);
    const char *hint = nearest ? permanent_text(" (did you mean '--%s'?)", nearest) : "";
    fail("unknown option '%.80s'%s. See recbench --help", word, hint);
}

/* getopt_long returns ':' for a missing value, and '?' for any other mistake. It leaves the code of
 * the option in optopt, or 0 for a long option that it does not know. */
static _Noreturn void fail_on_bad_option(int mistake, const char *word) {
    if (optopt == 0)
        fail_on_unknown_long_option(word);
    enum option_id id = option_with_code(optopt);
    if (id == OPTION_COUNT)
        fail("unknown option '-%c'. See recbench --help; a program's command line goes after --",
             isprint((unsigned char)optopt) ? optopt : '?');
    fail("--%s %s", option_specs[id].name, mistake == ':' ? "needs a value" : "takes no value");
}

static void add_option(struct options *options, enum option_id id, const char *value) {
    const struct option_spec *spec = &option_specs[id];
    options->given |= BIT(id);
    if (!spec->value_name)
        return;
    const char *problem = take_value(options, id, value);
    if (problem)
        fail("--%s '%.80s' %s", spec->name, value, problem);
}

/* Reads the words up to --, or to the end. It leaves optind at the first word after them. */
static void read_options_and_operands(struct options *options, int argc, char **argv) {
    /* The leading - has operands returned in order, and the : silences getopt's own messages. The
     * digits catch a negative number, which is then refused as a number, not as an option. */
    static const char short_options[] = "-:s:b:f:o:j:hV0::1::2::3::4::5::6::7::8::9::";
    struct option long_options[OPTION_COUNT + 1] = {{0}};
    for (int id = 0; id < OPTION_COUNT; id++)
        long_options[id] = (struct option){
            .name = option_specs[id].name,
            .has_arg = option_specs[id].value_name ? required_argument : no_argument,
            .val = FIRST_LONG_OPTION_CODE + id,
        };

    while (true) {
        int code = getopt_long(argc, argv, short_options, long_options, NULL);
        if (code == -1)
            return;
        const char *word = argv[optind - 1];
        if (code == '?' || code == ':')
            fail_on_bad_option(code, word);
        /* An operand has the code 1, and a negative number that of its first digit. */
        enum option_id id = option_with_code(code);
        bool is_operand = id == OPTION_COUNT;
        if (is_operand)
            APPEND(options->operands, word);
        else
            add_option(options, id, optarg);
    }
}

struct options options_parse(int argc, char **argv) {
    struct options options = {
        .texts[OPTION_OUTPUT] = "results/latest",
        .limits = USUAL_LIMITS,
        .up_to = NONE,
        .at_least = NONE,
        .call_trace_limit = DEFAULT_CALL_TRACE_LINES,
        .most_runs = DEFAULT_MOST_RUNS,
        .tolerance_percent = DEFAULT_TOLERANCE_PERCENT,
    };
    read_options_and_operands(&options, argc, argv);
    for (int i = optind; i < argc; i++)
        APPEND(options.after_dashes, argv[i]);
    if (options.stacks.count == 0)
        add_stack(&options, USUAL_STACK_BYTES);
    return options;
}
