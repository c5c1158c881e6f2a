/* Decides what each symptom is put down to, and so which symptoms make one finding. */
#include "results/gate/origin.h"

#include "results/gate/symptom_text.h"

enum {
    MOST_SUSPECTS_NAMED = 3,
    /* If more strategies than this have one cause and no known file, the cause is likely shared. */
    MOST_SEPARATE_STRATEGIES = 3,
};

const char *subject_text(struct case_name name) {
    if (name.kind != SUBJECT_CASE)
        return case_and_shape_text(name);
    return permanent_text("%s %s", name.function, name.strategy);
}

static struct names only_name(const char *name) {
    return (struct names){.items = permanent_copy(&name, sizeof name), .count = 1};
}

/* ---- Programs. Their sources are not tracked, but a cycle says where the recursion is. */

struct cycle frames_of_symptom(const struct symptom *symptom) {
    /* The causes up to this one are faults, changed values, and cases that did not run. The
     * recursion may have nothing to do with them. */
    if (symptom->cause <= CAUSE_CANNOT_RUN)
        return (struct cycle){0};
    struct record_pair pair = symptom->evidence;
    const struct frame *grown = most_grown_frame(pair).new;
    if (symptom->cause == CAUSE_LARGER_FRAME && grown)
        return (struct cycle){.items = permanent_copy(grown, sizeof *grown), .count = 1};

    struct cycle cycle = pair.new ? record_cycle(pair.new) : (struct cycle){0};
    if (cycle.count == 0 && pair.old)
        return record_cycle(pair.old);
    return cycle;
}

/* Returns NULL if no frame has a known file. */
static const char *first_file_of(struct cycle frames) {
    for (size_t i = 0; i < frames.count; i++)
        if (frames.items[i].file)
            return frames.items[i].file;
    return NULL;
}

struct origin origin_in_program(const struct symptom *leading) {
    struct origin origin = {.subject = case_text(leading->name)};
    const char *file = first_file_of(frames_of_symptom(leading));
    if (file) {
        origin.subject = file;
        origin.files = only_name(file);
    }
    origin.key = permanent_text("program\n%s\n%s\n%s", case_text(leading->name), origin.subject,
                                cause_words[leading->cause].name);
    return origin;
}

/* ---- Cases of the benchmark */

static struct origin origin_of_missing_case(struct case_name name, struct context_pair contexts) {
    struct origin origin = {0};
    const char *own_file = own_file_of(contexts, name);
    bool has_builds = contexts.new->builds.count > 0;
    if (has_builds && !context_build(contexts.new, name.build)) {
        origin.subject = permanent_text("The build %s", name.build);
    } else if (!context_function(contexts.new, name.function)) {
        origin.subject = permanent_text("The function %s", name.function);
    } else if (own_file) {
        origin.subject = openable_path(contexts, own_file);
        origin.files = only_name(origin.subject);
    } else {
        origin.subject = subject_text(name);
    }
    origin.key = permanent_text("missing\n%s", origin.subject);
    return origin;
}

static struct origin origin_in_suspects(const struct blame *blame, struct context_pair contexts) {
    struct origin origin = {.key =
                                permanent_text("files\n%s", names_joined(blame->suspects, "\n"))};
    for (size_t i = 0; i < blame->suspects.count; i++)
        APPEND(origin.files, openable_path(contexts, blame->suspects.items[i]));
    MAKE_PERMANENT(origin.files);
    origin.subject = list_text(origin.files, "or", MOST_SUSPECTS_NAMED);
    return origin;
}

static size_t count_alike(const struct blame *blame, struct blames blames) {
    size_t count = 0;
    for (size_t i = 0; i < blames.count; i++)
        if (blames.items[i].evidence == blame->evidence && blames.items[i].cause == blame->cause)
            count++;
    return count;
}

struct origin origin_in_benchmark(const struct symptom *symptom, struct blames blames,
                                  struct context_pair contexts) {
    if (symptom->cause == CAUSE_MISSING_CASE)
        return origin_of_missing_case(symptom->name, contexts);
    /* explain.c has assigned a blame to every case that has a symptom and is not missing. */
    const struct blame *blame = blame_for(blames, symptom->name);
    if (blame->evidence == FILES_CHANGED)
        return origin_in_suspects(blame, contexts);

    /* If no file changed, then something that the strategies share did, such as their flags. */
    const char *cause = cause_words[blame->cause].name;
    if (blame->evidence == FILES_UNCHANGED)
        return (struct origin){.key = permanent_text("unchanged\n%s", cause)};
    if (count_alike(blame, blames) > MOST_SEPARATE_STRATEGIES)
        return (struct origin){.key = permanent_text("unknown\n%s", cause)};

    struct origin origin = {.key = permanent_text("strategy\n%s", subject_text(symptom->name))};
    const char *own_file = own_file_of(contexts, symptom->name);
    if (own_file) {
        origin.files = only_name(openable_path(contexts, own_file));
        origin.subject = permanent_text("%s, or a file that it uses,", origin.files.items[0]);
    }
    return origin;
}
