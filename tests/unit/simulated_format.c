/* Parses the made-up format, and reports each run as a trial. */
#include "simulated_format.h"

#include "base/memory.h"
#include "simulated_program.h"

#include <ctype.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    START_BYTES = 4000,
    FRAME_BYTES = 160,
    STACK_FRAMES = 150,
    /* A longer input would end in the same way, and only slow the test. */
    LARGEST_SIMULATED_N = 300,
    MOST_NAMES = 4096,
    LONGEST_NAME = 15,
    SLOW_COUNT = 100,
    LARGEST_COUNT = 60,
    RUNS_FOR_A_FORMAT = 100000,
};

struct definition {
    char name[LONGEST_NAME + 1], target[LONGEST_NAME + 1];
    bool is_being_followed;
};

struct run {
    const struct format *format;
    const char *unread;
    size_t depth, greatest_depth, overflow_depth;
    struct trial trial;

    struct hsearch_data table;
    struct definition *definitions;
    size_t definition_count;
    struct definition root;
};

/* Each function that parses returns false once the run has ended, for whatever reason. */

/* Calls one level deeper. The caller lowers the depth again. */
static bool enter(struct run *run, enum rule rule) {
    if (run->depth >= run->overflow_depth) {
        run->trial.ending = OVERFLOWED;
        sites_add(&run->trial.cycle, rule);
        return false;
    }
    run->depth++;
    run->greatest_depth = MAX(run->greatest_depth, run->depth);
    bool has_own_limits = rule == RULE_BRACKETS || rule == RULE_COUNT;
    return has_own_limits || !run->format->is_limited[rule] || run->depth <= SIMULATED_LIMIT;
}

/* ---- Names */

/* Reads the text if it matches the form, and copies the names that stand for A and B. */
static bool read_form(struct run *run, const char *form, struct definition *names) {
    const char *text = run->unread;
    *names = (struct definition){0};
    for (; *form != '\0'; form++) {
        if (*form != 'A' && *form != 'B') {
            if (*text != *form)
                return false;
            text++;
            continue;
        }
        size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789.");
        if (length > LONGEST_NAME || !isalpha(*text))
            return false;
        memcpy(*form == 'A' ? names->name : names->target, text, length);
        text += length;
    }
    run->unread = text;
    return true;
}

static struct definition *look_up(struct run *run, char *name) {
    ENTRY *entry;
    return hsearch_r((ENTRY){.key = name}, FIND, &entry, &run->table) ? entry->data : NULL;
}

static bool define(struct run *run, struct definition names) {
    bool must_know_target = run->format->needs_earlier_definition && names.target[0] != '\0';
    if (look_up(run, names.name) || (must_know_target && !look_up(run, names.target)) ||
        run->definition_count == MOST_NAMES)
        return false;
    struct definition *stored = &run->definitions[run->definition_count];
    *stored = names;
    run->definition_count++;
    ENTRY *unused;
    return hsearch_r((ENTRY){stored->name, stored}, ENTER, &unused, &run->table);
}

static bool follow(struct run *run, char *name) {
    struct definition *definition = look_up(run, name);
    if (!definition || definition->target[0] == '\0')
        return definition != NULL;
    enum cycle_check check = run->format->cycle_check;
    if (check == NOTICES_DIRECT_CYCLES && strcmp(name, definition->target) == 0)
        return false;
    if (check == NOTICES_ALL_CYCLES && definition->is_being_followed)
        return false;
    definition->is_being_followed = true;
    return enter(run, RULE_NAMES) && follow(run, definition->target);
}

/* ---- The other statements */

static bool read_count(struct run *run) {
    char *end;
    unsigned long count = strtoul(run->unread, &end, 10);
    if (!isdigit(*run->unread) || (run->format->is_limited[RULE_COUNT] && count > LARGEST_COUNT))
        return false;
    run->unread = end;
    if (run->format->count_takes_time) {
        if (count > SLOW_COUNT)
            run->trial.ending = UNFINISHED;
        return count <= SLOW_COUNT;
    }
    size_t depth = run->depth;
    for (unsigned long i = 0; i < count; i++)
        if (!enter(run, RULE_COUNT))
            return false;
    run->depth = depth;
    return true;
}

static bool read_brackets(struct run *run, size_t squares, size_t curls) {
    char opening = *run->unread;
    if (opening != '[' && opening != '{')
        return true;
    bool resets = !run->format->is_limited[RULE_BRACKETS];
    if (opening == '[') {
        squares++;
        curls = resets ? 0 : curls;
    } else {
        curls++;
        squares = resets ? 0 : squares;
    }
    run->unread++;
    if (MAX(squares, curls) > SIMULATED_LIMIT || !enter(run, RULE_BRACKETS) ||
        !read_brackets(run, squares, curls))
        return false;
    run->depth--;
    struct definition unused;
    return read_form(run, opening == '[' ? "]" : "}", &unused);
}

static size_t indentation_here(const struct run *run) {
    return strspn(run->unread, (const char[]){run->format->indent_byte, '\0'});
}

static bool read_statements(struct run *run, size_t indentation);

static bool read_block(struct run *run, size_t outer) {
    size_t inner = indentation_here(run);
    size_t step = run->format->indent_step;
    if (inner <= outer || (step > 0 && inner != outer + step))
        return false;
    if (!enter(run, RULE_BLOCKS) || !read_statements(run, inner))
        return false;
    run->depth--;
    return indentation_here(run) <= outer;
}

static bool read_statement(struct run *run, size_t indentation) {
    const struct format *format = run->format;
    struct definition names;
    if (read_form(run, format->block_head, &names))
        return read_block(run, indentation);
    if (read_form(run, format->reference_form, &names) ||
        read_form(run, format->value_form, &names))
        return define(run, names);
    if (read_form(run, "*", &names))
        return read_count(run) && read_form(run, "\n", &names);
    if (read_form(run, "@", &names))
        return read_brackets(run, 0, 0) && read_form(run, "\n", &names);
    if (!read_form(run, "!A\n", &names))
        return read_form(run, "pass\n", &names) || read_form(run, "\n", &names);
    run->root = names;
    return true;
}

static bool read_statements(struct run *run, size_t indentation) {
    while (*run->unread != '\0' && indentation_here(run) == indentation) {
        run->unread += indentation;
        if (!read_statement(run, indentation))
            return false;
    }
    return true;
}

static bool read_text(struct run *run, struct bytes text) {
    size_t most_names = MIN(MOST_NAMES, text.length / 2 + 1);
    run->unread = text.data;
    run->definitions = resize(NULL, most_names, sizeof *run->definitions);
    hcreate_r(2 * most_names, &run->table);
    bool is_valid = read_statements(run, 0) && run->unread == text.data + text.length;
    if (is_valid && run->root.name[0] != '\0')
        is_valid = follow(run, run->root.name);
    for (size_t i = 0; run->format->frees_names_recursively && i < run->definition_count; i++)
        is_valid = is_valid && enter(run, RULE_NAMES);
    hdestroy_r(&run->table);
    free(run->definitions);
    return is_valid;
}

/* ---- Records */

static bool read_records(struct run *run, char *at, char *end) {
    const struct format *format = run->format;
    while (at < end) {
        if ((size_t)(end - at) <= format->tag_width)
            return false;
        at += format->tag_width;
        char tag = at[-1];
        unsigned long value;
        size_t width = length_decode(format->encoding, (struct bytes){at, end - at}, &value);
        at += width;
        long length = (long)value - format->adjustment;
        if (width == 0 || length < 0 || length > end - at)
            return false;
        if (tag == CONTAINER_TAG) {
            if (!enter(run, RULE_RECORDS) || !read_records(run, at, at + length))
                return false;
            run->depth--;
        } else if (tag != LEAF_TAG) {
            return false;
        }
        at += length;
    }
    return true;
}

/* ---- The parser as an oracle */

static struct trial parse(struct oracle *oracle, struct input input, struct trial_request request) {
    struct bytes text;
    FILE *stream = open_memstream(&text.data, &text.length);
    unsigned long n = MIN(request.n, LARGEST_SIMULATED_N);
    shape_write(input.shape, shape_lower_n_to_fit(input.shape, n, LARGEST_INPUT_BYTES), stream);
    fclose(stream);

    struct run run = {.format = (const struct format *)oracle,
                      .overflow_depth = STACK_FRAMES,
                      .trial.ending = REJECTED};
    if (request.below_peak > 0)
        run.overflow_depth = (request.below_peak - START_BYTES) / FRAME_BYTES - 1;
    bool is_binary = strstr(input.sample->name, ".bin") != NULL;
    bool is_valid =
        is_binary ? read_records(&run, text.data, text.data + text.length) : read_text(&run, text);
    if (is_valid)
        run.trial.ending = ACCEPTED;
    run.trial.peak = START_BYTES + FRAME_BYTES * run.greatest_depth;
    free(text.data);
    return run.trial;
}

static bool parses(struct oracle *oracle, struct input input, unsigned long n) {
    return parse(oracle, input, (struct trial_request){.n = n}).ending == ACCEPTED;
}

void open_format(struct format *format) {
    format->oracle = (struct oracle){.accepts = parses,
                                     .measure = parse,
                                     .for_each = perform_in_reverse,
                                     .stack_bytes = START_BYTES + FRAME_BYTES * STACK_FRAMES,
                                     .least_peak = START_BYTES,
                                     .deepest_n = DEEP_N,
                                     .sees_file_names = true,
                                     .most_runs = RUNS_FOR_A_FORMAT};
}

struct sample sample_of_format(struct format *format, const char *name, struct bytes text) {
    struct sample sample = {.name = name, .text = text};
    struct literal_nest nest = nest_of_text(text);
    struct input input = {shape_of_nest(&nest), &sample};
    sample.trial = parse(&format->oracle, input, (struct trial_request){.n = 1});
    return sample;
}

struct format plain_format(void) {
    struct format format = {.reference_form = "A = ${B}\n",
                            .value_form = "A = 1\n",
                            .block_head = "group:\n",
                            .indent_byte = ' ',
                            .encoding = LENGTH_DER,
                            .tag_width = 1};
    open_format(&format);
    return format;
}

struct bytes bytes_in(const char *text) {
    return (struct bytes){(char *)text, strlen(text)};
}
