/* A finding has a summary, then the figures of its leading symptom, then what else its symptoms
 * show, and last whatever else might be to blame. Lists are cut, so it stays a few lines long. */
#include "results/gate/finding_text.h"

#include "results/cycle_listing.h"
#include "results/gate/scope.h"
#include "results/gate/symptom_text.h"

#include <string.h>

enum { MOST_NAMES_LISTED = 5, MOST_FRAMES_LISTED = 4 };

static bool is_benchmark_case(const struct symptom *symptom) {
    return symptom->name.kind == SUBJECT_CASE;
}

/* Adds each line of the text, which may be NULL, unless the finding has it already. */
static void add_detail(struct finding *finding, const char *text) {
    if (!text)
        return;
    char *unread = permanent_copy(text, strlen(text) + 1);
    while (unread) {
        const char *line = strsep(&unread, "\n");
        if (line[0] != '\0')
            names_add(&finding->details, line);
    }
}

/* Returns the symptom whose figures are shown. It has the leading cause, and is of the main build
 * if possible, since that is the build which the reader knows best. */
static const struct symptom *shown_symptom(struct symptoms symptoms, const char *main_build) {
    const struct symptom *leading = leading_symptom(symptoms);
    const struct symptom *shown = NULL;
    for (size_t i = 0; i < symptoms.count; i++) {
        const struct symptom *symptom = &symptoms.items[i];
        if (symptom->cause != leading->cause || symptom->fails != leading->fails)
            continue;
        if (!same_text(symptom->name.build, main_build))
            continue;
        if (!shown || explains_better(symptom, shown))
            shown = symptom;
    }
    return shown ? shown : leading;
}

/* Returns the strategies, or the programs with their shapes. The caller frees the list. */
static struct names subjects_of(struct symptoms symptoms) {
    struct names subjects = {0};
    for (size_t i = 0; i < symptoms.count; i++)
        names_add(&subjects, subject_text(symptoms.items[i].name));
    return subjects;
}

/* ---- The summary */

static void add_builds_with_cause(struct names *builds, struct symptoms symptoms,
                                  enum cause cause) {
    for (size_t i = 0; i < symptoms.count; i++)
        if (symptoms.items[i].cause == cause)
            names_add(builds, symptoms.items[i].name.build);
}

/* Returns " at gcc-O2 and clang-O2", in the order of the context's builds. */
static const char *builds_text(struct symptoms symptoms, enum cause cause,
                               const struct context *context) {
    struct names affected = {0};
    add_builds_with_cause(&affected, symptoms, cause);
    struct names ordered = {0};
    for (size_t i = 0; i < context->builds.count; i++)
        if (names_contain(affected, context->builds.items[i].name))
            APPEND(ordered, context->builds.items[i].name);
    bool is_every_build = ordered.count > 2 && ordered.count == context->builds.count;
    /* A build that the context lacks is missing as a whole, and the summary's subject names it. */
    const char *text = "";
    if (is_every_build)
        text = " in every build";
    else if (ordered.count > 0)
        text = permanent_text(" at %s", list_text(ordered, "and", MOST_NAMES_LISTED));
    names_free(&affected);
    names_free(&ordered);
    return text;
}

/* Returns " in term and group", or an empty text if no function is known. */
static const char *functions_text(struct symptoms symptoms, enum cause cause) {
    struct names functions = {0};
    for (size_t i = 0; i < symptoms.count; i++) {
        if (symptoms.items[i].cause != cause)
            continue;
        struct cycle frames = frames_of_symptom(&symptoms.items[i]);
        for (size_t f = 0; f < frames.count; f++)
            if (frames.items[f].function)
                names_add(&functions, short_name(frames.items[f].function));
    }
    const char *text = "";
    if (functions.count > 0)
        text = permanent_text(" in %s", list_text(functions, "and", MOST_FRAMES_LISTED));
    names_free(&functions);
    return text;
}

static const char *summary_text(const struct symptom_group *group, const struct symptom *shown,
                                struct names subjects, struct context_pair contexts) {
    const char *subject = group->origin.subject;
    if (!subject && subjects.count == 1)
        subject = subjects.items[0];
    else if (!subject)
        subject = permanent_text("Each of %zu strategies", subjects.count);
    const char *where;
    if (is_benchmark_case(shown))
        where = builds_text(group->symptoms, shown->cause, contexts.new);
    else
        where = functions_text(group->symptoms, shown->cause);
    return permanent_text("%s %s%s.", subject, cause_words[shown->cause].phrase, where);
}

/* ---- What changed */

/* The figures are of one case. That case is named unless the summary leaves no doubt of it. */
static void add_figures(struct finding *finding, const struct symptom *shown,
                        bool should_name_case) {
    const char *figures = figures_text(shown);
    if (figures && should_name_case)
        figures = permanent_text("%s: %s", case_and_shape_text(shown->name), figures);
    add_detail(finding, figures);
}

static void add_reasons(struct finding *finding, struct symptoms symptoms) {
    for (size_t i = 0; i < symptoms.count; i++) {
        const struct symptom *symptom = &symptoms.items[i];
        if (symptom->change)
            continue;
        /* A symptom that has no change was made from a failure of `check`. */
        const struct failure *failure = symptom->failure;
        for (size_t r = 0; r < failure->reasons.count; r++)
            add_detail(finding, permanent_text("%s: %s", failure->file, failure->reasons.items[r]));
    }
}

static const char *frame_label(const struct frame *frame) {
    const char *function = frame->function ? short_name(frame->function) : "an unnamed function";
    if (!frame->file || frame->line == NONE)
        return function;
    return permanent_text("%s (%s:%lu)", function, frame->file, frame->line);
}

static void add_recursion(struct finding *finding, const struct symptom *shown) {
    if (!shown->evidence.new || frames_of_symptom(shown).count == 0)
        return;
    struct cycle cycle = record_cycle(shown->evidence.new);
    struct names frames = {0};
    for (size_t i = 0; i < cycle.count; i++)
        names_add(&frames, frame_label(&cycle.items[i]));
    if (frames.count > 0)
        add_detail(finding, permanent_text("The recursion goes through %s.",
                                           list_text(frames, "and", MOST_FRAMES_LISTED)));
    names_free(&frames);
}

static void add_other_causes(struct finding *finding, struct symptoms symptoms) {
    /* Code with a fault loses its verdicts and its other figures, which needs no saying. */
    bool is_fault_finding = finding->cause == CAUSE_CRASH || finding->cause == CAUSE_WRONG_VALUE;
    struct names phrases = {0};
    for (enum cause cause = 0; cause < CAUSES; cause++) {
        /* The summary has given the first of these, and add_reasons gives the second in full. */
        if (cause == finding->cause || cause == CAUSE_FAILED_EXPECTATION)
            continue;
        if (is_fault_finding && (cause == CAUSE_MISSING_RESULT || cause == CAUSE_OTHER))
            continue;
        for (size_t i = 0; i < symptoms.count; i++)
            if (symptoms.items[i].cause == cause)
                names_add(&phrases, cause_words[cause].phrase);
    }
    if (phrases.count > 0)
        add_detail(finding, permanent_text("It also %s.", list_text(phrases, "and", CAUSES)));
    names_free(&phrases);
}

/* ---- What else might be to blame */

static void add_other_changed_files(struct finding *finding, struct symptoms symptoms,
                                    struct blames blames, struct context_pair contexts) {
    struct names others = {0};
    for (size_t i = 0; i < symptoms.count; i++) {
        const struct blame *blame = blame_for(blames, symptoms.items[i].name);
        for (size_t f = 0; f < blame->changed.count; f++)
            if (!names_contain(blame->suspects, blame->changed.items[f]))
                names_add(&others, blame->changed.items[f]);
    }
    for (size_t i = 0; i < others.count; i++)
        others.items[i] = openable_path(contexts, others.items[i]);
    if (others.count > 0)
        add_detail(finding, permanent_text("%s changed too, and may share the blame.",
                                           list_text(others, "and", MOST_NAMES_LISTED)));
    names_free(&others);
}

static void add_changes_of_build(struct finding *finding, struct case_name name,
                                 struct context_pair contexts) {
    const struct build *old = context_build(contexts.old, name.build);
    const struct build *new = context_build(contexts.new, name.build);
    if (!old || !new)
        return;
    if (old->flags && new->flags && !same_text(old->flags, new->flags))
        add_detail(finding, permanent_text("The flags of %s changed from '%s' to '%s'.", name.build,
                                           old->flags, new->flags));
    const char *difference = toolchain_difference(contexts.old, contexts.new, name);
    if (difference)
        add_detail(finding,
                   permanent_text("The %s differs too, which may be the cause.", difference));
}

/* Every case of the benchmark that has a symptom has a blame too, unless the case is missing. So
 * this must not be called for a missing case or for a program. */
static void add_doubts(struct finding *finding, const struct symptom_group *group,
                       const struct symptom *shown, struct blames blames,
                       struct context_pair contexts) {
    enum evidence evidence = blame_for(blames, shown->name)->evidence;
    if (evidence == FILES_CHANGED)
        add_other_changed_files(finding, group->symptoms, blames, contexts);
    else if (evidence == FILES_UNCHANGED)
        add_detail(finding, "None of its source files has changed.");
    else
        add_detail(finding, "Which file changed is not known, since results from before format 4 "
                            "have no digests.");
    add_changes_of_build(finding, shown->name, contexts);
}

/* ---- The whole finding */

/* Whether the summary names the strategy, or the file that defines it, and not some shared file. */
static bool is_in_own_file(const struct symptom_group *group, const struct symptom *shown,
                           struct context_pair contexts) {
    if (!is_benchmark_case(shown))
        return false;
    const char *own_file = own_file_of(contexts, shown->name);
    if (!own_file || group->origin.files.count == 0)
        return true;
    return same_text(group->origin.files.items[0], openable_path(contexts, own_file));
}

struct finding write_finding(const struct symptom_group *group, struct blames blames,
                             struct context_pair contexts) {
    struct symptoms symptoms = group->symptoms;
    const struct symptom *shown = shown_symptom(symptoms, contexts.new->main_build);
    struct names subjects = subjects_of(symptoms);
    struct finding finding = {
        .cause = shown->cause,
        .fails = shown->fails,
        .summary = summary_text(group, shown, subjects, contexts),
        .command = command_to_see(shown, user_folder_of(contexts)),
        .files = group->origin.files,
    };

    bool is_missing = shown->cause == CAUSE_MISSING_CASE;
    bool has_several = subjects.count > 1;
    if (has_several)
        add_detail(&finding,
                   permanent_text("It affects %s.", list_text(subjects, "and", MOST_NAMES_LISTED)));
    bool is_case_evident = !has_several && is_in_own_file(group, shown, contexts);
    add_figures(&finding, shown, !is_case_evident && !is_missing);
    add_other_causes(&finding, symptoms);
    add_recursion(&finding, shown);
    add_reasons(&finding, symptoms);
    if (is_benchmark_case(shown) && !is_missing)
        add_doubts(&finding, group, shown, blames, contexts);
    names_free(&subjects);

    for (size_t i = 0; i < symptoms.count; i++)
        names_add(&finding.cases, case_and_shape_text(symptoms.items[i].name));
    MAKE_PERMANENT(finding.details);
    MAKE_PERMANENT(finding.cases);
    return finding;
}
