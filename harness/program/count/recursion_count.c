#include "program/count/recursion_count.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/thread_pool.h"
#include "program/count/inlined_recursion.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* ---- The samples */

/* A profile can take a megabyte, so only those of this many samples are held at a time. */
enum { SAMPLES_AT_ONCE = 32 };

struct sample_runs {
    struct counter *counter;
    const struct count_request *request;
    size_t first, count;                      /* the samples to run now */
    struct counted_run runs[SAMPLES_AT_ONCE]; /* one for each of those */
    struct counted_run of_empty_input;
};

/* The position after the last sample stands for empty input. */
static void count_one_sample(void *context, size_t position) {
    struct sample_runs *work = context;
    const struct count_request *request = work->request;
    progress_say("counting recursion: %zu of %s", work->first + position,
                 counted_noun(request->samples.count, "sample"));
    if (position < work->count) {
        const struct program *program = &request->samples.items[work->first + position].program;
        work->runs[position] = count_run(work->counter, program, 1, request->limits);
    } else {
        struct program program = request->samples.items[0].program;
        program.input = shape_parse((struct shape_spelling){.parts[MIDDLE] = ""});
        work->of_empty_input = count_run(work->counter, &program, 1, request->limits);
    }
}

/* Even a profile that is not complete shows recursions that are real. */
static void add_sample_run(struct recursion_count *count, const char *sample,
                           const struct counted_run *run, struct profile of_empty_input) {
    add_sample_profile(&count->seen, sample, run->profile, of_empty_input);
    struct profile unmade = find_inlined_recursions(&count->modules, &count->counter->symbols,
                                                    run->profile, of_empty_input);
    add_inlined_recursions(&count->seen, sample, unmade);
    free(unmade.items);
    for (size_t i = 0; i < run->left_out.count; i++)
        names_add(&count->left_out, run->left_out.items[i]);
    count->slowest_sample_seconds = fmax(count->slowest_sample_seconds, run->seconds);
    if (!run->problem && run->profile.count > 0)
        count->counted_samples++;
    if (!run->problem || count->problem)
        return;
    /* Only the first problem is kept. It names its sample, unless Callgrind cannot be used at all,
     * which is no fault of that sample. */
    count->problem = run->problem;
    if (!count->counter->problem)
        count->problem = permanent_text("on %s, %s", sample, run->problem);
}

static void run_samples(struct recursion_count *count, const struct count_request *request) {
    struct sample_runs work = {.counter = count->counter, .request = request};
    while (work.first < request->samples.count) {
        work.count = MIN(request->samples.count - work.first, SAMPLES_AT_ONCE);
        /* Empty input is run once, beside the first samples. */
        size_t tasks = work.first == 0 ? work.count + 1 : work.count;
        pool_run((struct pool_work){.perform = count_one_sample, .context = &work, .tasks = tasks},
                 request->limits);
        for (size_t i = 0; i < work.count; i++) {
            add_sample_run(count, request->samples.items[work.first + i].name, &work.runs[i],
                           work.of_empty_input.profile);
            counted_run_free(&work.runs[i]);
        }
        work.first += work.count;
    }
    counted_run_free(&work.of_empty_input);
}

struct recursion_count count_samples(const struct count_request *request) {
    struct recursion_count count = {.counter = resize(NULL, 1, sizeof *count.counter),
                                    .limits = request->limits};
    counter_open(count.counter);
    run_samples(&count, request);

    struct seen_recursions *seen = &count.seen;
    for (size_t i = 0; i < seen->functions.count; i++)
        seen->functions.items[i].name = readable_name(seen->functions.items[i].symbol);
    mark_jumps(&count.modules, seen->calls);
    keep_real_recursions(seen, count.counter->symbols.count, request->bounded);
    return count;
}

void recursion_count_free(struct recursion_count *count) {
    seen_recursions_free(&count->seen);
    modules_free(&count->modules);
    names_free(&count->left_out);
    counter_close(count->counter);
    free(count->counter);
}

bool shows_untested_recursion(const struct recursion_count *count, const char *sample) {
    for (size_t i = 0; i < count->seen.functions.count; i++) {
        const struct seen_function *function = &count->seen.functions.items[i];
        if (!function->is_deepened && names_contain(function->samples, sample))
            return true;
    }
    return false;
}

/* ---- The shapes */

enum {
    /* gcc may inline eight levels into one frame, and this n still gives several frames. */
    DEEP_COUNTED_N = 48,
    /* The smaller n is not 1, because the first few repetitions may add a level that later ones do
     * not: `1+1+1` goes deeper than `1` even in a parser that loops. */
    SHALLOW_COUNTED_N = 6,
    /* This many shapes are run side by side, before it is asked again whether more are needed. */
    SHAPES_AT_ONCE = 4,
    /* A run that takes this many times as long as the slowest sample is tried at a smaller n. */
    SLOWEST_SAMPLE_FACTOR = 4,
};

static const double SPARE_SECONDS = 0.1;

struct shape_runs {
    const struct recursion_count *count;
    enum account account;
    const struct counted_shape *shapes;
    struct shape_profiles profiles[SHAPES_AT_ONCE]; /* empty where the runs showed nothing */
};

/* Counts the shape at `*n`, and lowers `*n` if the program's time grows too quickly for that. */
static struct counted_run count_deep_run(const struct recursion_count *count,
                                         const struct program *program, unsigned long *n) {
    struct limits limits = count->limits;
    limits.seconds = SPARE_SECONDS + SLOWEST_SAMPLE_FACTOR * count->slowest_sample_seconds;
    struct counted_run run = count_run(count->counter, program, *n, limits);
    while (run.timed_out && *n > SHALLOW_COUNTED_N) {
        counted_run_free(&run);
        *n /= 2;
        run = count_run(count->counter, program, *n, limits);
    }
    return run;
}

/* This is true of a chain of names, such as v9, v10 and v11. It is false for \{i:wide}, whose names
 * are in sorted order. struct shape_profiles says why that matters. */
static bool has_numbered_names(const struct shape *shape) {
    const char *open = shape_spelling_of(shape).parts[OPEN];
    return open && strstr(open, "\\{i}");
}

static void count_one_shape(void *context, size_t position) {
    struct shape_runs *work = context;
    const struct recursion_count *count = work->count;
    const struct counted_shape *shape = &work->shapes[position];
    unsigned long deep_n = MIN(shape->largest_n, DEEP_COUNTED_N);
    deep_n = shape_lower_n_to_fit(shape->program.input, deep_n, LARGEST_INPUT_BYTES);
    struct counted_run deep = count_deep_run(count, &shape->program, &deep_n);

    /* The shallow run is needed only if the deep one shows some recursion that no shape has
     * deepened yet. */
    if (may_settle_account(&count->seen, work->account, deep.profile)) {
        unsigned long shallow_n = MAX(MIN(deep_n / 3, SHALLOW_COUNTED_N), 1);
        struct counted_run shallow =
            count_run(count->counter, &shape->program, shallow_n, count->limits);
        /* Beside a shallow profile that is not complete, anything would seem to go deeper. */
        if (!shallow.problem) {
            struct shape_profiles *profiles = &work->profiles[position];
            profile_add(&profiles->shallow, shallow.profile);
            profile_add(&profiles->deep, deep.profile);
            profiles->overflows = deep.overflowed;
            if (has_numbered_names(shape->program.input)) {
                profiles->shallow_n = shallow_n;
                profiles->deep_n = deep_n;
            }
        }
        counted_run_free(&shallow);
    }
    counted_run_free(&deep);
}

static bool is_evidence_for(const struct recursion_count *count, struct counted_shapes shapes,
                            size_t position, const struct shape_profiles *profiles) {
    if (!shapes.give_verdict)
        return true;
    return deepens_another_function(&count->seen, profiles) &&
           shapes.give_verdict(shapes.context, &shapes.items[position].program);
}

static void account_for_some(struct recursion_count *count, struct counted_shapes shapes,
                             enum account account) {
    struct shape_runs work = {.count = count, .account = account, .shapes = shapes.items};
    pool_run(
        (struct pool_work){.perform = count_one_shape, .context = &work, .tasks = shapes.count},
        count->limits);
    for (size_t i = 0; i < shapes.count; i++) {
        if (is_evidence_for(count, shapes, i, &work.profiles[i])) {
            shapes.items[i].deepened = note_deepening(&count->seen, &work.profiles[i]);
            MAKE_PERMANENT(shapes.items[i].deepened);
        }
        free(work.profiles[i].shallow.items);
        free(work.profiles[i].deep.items);
    }
}

void account_for_shapes(struct recursion_count *count, struct counted_shapes shapes,
                        enum account account) {
    size_t done = 0;
    while (done < shapes.count && has_open_account(&count->seen, account)) {
        progress_say("counting recursion: %zu of up to %zu shapes", done, shapes.count);
        struct counted_shapes next = shapes;
        next.items += done;
        next.count = MIN(shapes.count - done, SHAPES_AT_ONCE);
        account_for_some(count, next, account);
        done += next.count;
    }
}
