/* A signal handler can do little more than write a text that is ready. So the text for an
 * interruption is made again each time that an overflow is found. */
#include "cli/early_results.h"

#include "base/memory.h"
#include "base/process.h"
#include "base/progress.h"
#include "cli/shell_commands.h"

#include <pthread.h>
#include <string.h>

struct early_overflow {
    const struct shape *shape;
    struct sites cycle;
    const char *command;
};

/* The lock guards the list. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    struct early_overflow *items;
    size_t count;
} overflows;
static int output_descriptor;

static const char *partial_result(void) {
    const char *start = "\nInterrupted, so this result is partial, and nothing was stored.";
    if (overflows.count == 0)
        return permanent_text("%s No overflow was found so far.\n", start);
    struct names commands = {0};
    for (size_t i = 0; i < overflows.count; i++)
        APPEND(commands, overflows.items[i].command);
    const char *text = permanent_text(
        "%s %s %s found so far:\n  %s\n", start, counted_noun(overflows.count, "overflow"),
        overflows.count == 1 ? "was" : "were", names_joined(commands, "\n  "));
    names_free(&commands);
    return text;
}

/* Returns the earlier overflow that is of the same recursion, or NULL. */
static struct early_overflow *earlier_like(const struct early_overflow *found) {
    for (size_t i = 0; i < overflows.count; i++) {
        struct early_overflow *earlier = &overflows.items[i];
        bool has_same_cycle = found->cycle.count > 0 &&
                              sites_are_within(&found->cycle, &earlier->cycle) &&
                              sites_are_within(&earlier->cycle, &found->cycle);
        if (has_same_cycle || shape_order(found->shape, earlier->shape) == 0)
            return earlier;
    }
    return NULL;
}

static const char *command_that_shows(const struct program_query *asked) {
    const char *sample = shape_sample(asked->program.input);
    if (!sample)
        return threshold_command(&asked->program, &asked->query);
    struct reliable_overflow overflow = {.stack_bytes = asked->query.stacks.items[0]};
    return overflow_command(&asked->program, sample, overflow);
}

static void on_overflow(const struct program_query *asked, const struct sites *cycle) {
    struct early_overflow found = {
        .shape = asked->program.input, .cycle = *cycle, .command = command_that_shows(asked)};
    pthread_mutex_lock(&lock);
    struct early_overflow *earlier = earlier_like(&found);
    if (!earlier) {
        APPEND(overflows, found);
    } else if (strlen(found.command) < strlen(earlier->command)) {
        /* The search shortens a shape after it has first seen it overflow. */
        *earlier = found;
    }
    process_set_parting_text(output_descriptor, partial_result());
    if (!earlier)
        progress_print(permanent_text("found an overflow: %s", shape_label(found.shape)));
    pthread_mutex_unlock(&lock);
}

struct exploration explore_with_early_results(struct exploration_request request, FILE *stream) {
    output_descriptor = fileno(stream);
    process_set_parting_text(output_descriptor, partial_result());
    request.on_overflow = on_overflow;
    struct exploration result = explore_program(&request);
    process_halt_if_interrupted();
    process_set_parting_text(output_descriptor, NULL);
    return result;
}
