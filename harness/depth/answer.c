#include "depth/answer.h"

#include "depth/growth_class.h"
#include "depth/measures.h"
#include "base/thread_pool.h"
#include "base/memory.h"
#include "results/warnings.h"
#include "benchmark/case_subject.h"
#include "program/program_subject.h"

static void ask_stack(const struct question *question, struct logbook *book,
                      struct answer *answer) {
    bool has_reference = question->kind != SUBJECT_CASE || question->item->function->has_reference;
    if (question->program.has_no_n)
        APPEND(answer->records, measure_command(book));
    for (size_t i = 0; i < question->sizes.count; i++) {
        APPEND(answer->records, measure_stack(book, question->sizes.items[i], has_reference));
        if (book->subject->self_checking && !answer->records.items[i].cause)
            answer->records.items[i].cause = lasting_text("%s's own stacks are not measured",
                                                          book->subject->self_checking->name);
        /* A bench has more to ask, and its larger sizes would only time out too. */
        if (question->asks_growth && answer->records.items[i].status == STATUS_TIMEOUT)
            break;
    }
}

bool is_merely_rejected(const struct record *record) {
    const struct threshold *threshold = &record->threshold;
    return threshold->verdict == VERDICT_INCONCLUSIVE && threshold->refuses_at < SMALLEST_LIMIT &&
           !is_fault(record->status) && threshold->tried_to != NONE &&
           threshold->tried_to >= threshold->reach;
}

static void add_unmet(const struct question *question, const struct record *record,
                      const char *shortfall, struct names *unmet) {
    struct text name =
        (question->naming == NAMES_SUBJECT ? case_text : case_and_shape_text)(record->name);
    const char *whom =
        question->naming == NAMES_NOTHING
            ? ""
            : lasting_text("%s, on %s: ", name.chars, stack_text(record->stack_limit_bytes).chars);
    if (shortfall)
        APPEND(*unmet, lasting_text("%sexpected to complete up to n = %s, and %s", whom,
                                    count_text(question->request.at_least).chars, shortfall));
    if ((question->expects_safe || question->max_stack) && !is_safe(record->threshold.verdict))
        APPEND(*unmet, lasting_text("%sexpected a safe verdict, and got %s", whom,
                                    verdict_names[record->threshold.verdict]));
    else if (question->max_stack && record->peak_stack_bytes > question->max_stack)
        APPEND(*unmet, lasting_text("%sexpected a peak of at most %s B, and got %s B", whom,
                                    count_text(question->max_stack).chars,
                                    count_text(record->peak_stack_bytes).chars));
}

static void ask_threshold(const struct question *question, struct logbook *book, size_t stack_bytes,
                          struct answer *answer) {
    const char *shortfall = NULL;
    const struct subject *subject = book->subject;
    unsigned long reach = goal_for_threshold(subject, &question->request, stack_bytes).reach;
    if (subject->largest_n && reach > subject->largest_n &&
        stack_bytes == question->limits.stack_bytes)
        note("past n = %s, the input would exceed the limit of %s. A safe verdict needs n = %s, "
             "unless --up-to asks for less",
             count_text(subject->largest_n).chars, size_text(LARGEST_INPUT_BYTES).chars,
             count_text(reach).chars);
    struct record record = measure_threshold(book, &question->request, stack_bytes, &shortfall);
    if (subject->self_checking)
        add_warning(
            &record,
            lasting_text("%s checks its own stacks and lets them grow, whatever --stack says",
                         subject->self_checking->name));
    if (question->kind == SUBJECT_PROGRAM)
        record.name.shape = lasting_copy(&question->program.input, sizeof question->program.input);
    APPEND(answer->records, record);
    if (!question->may_be_rejected || !is_merely_rejected(&record))
        add_unmet(question, &record, shortfall, &answer->unmet);
    if (question->wants_sure_overflow && !answer->sure.stack_bytes &&
        record.threshold.verdict == VERDICT_OVERFLOWS)
        answer->sure = (struct sure_overflow){find_sure_overflow(book, &record), stack_bytes};
}

static void ask_growth(const struct question *question, struct logbook *book,
                       struct answer *answer) {
    struct record record = measure_growth(book, &question->request);
    APPEND(answer->records, record);
    if (question->expected_growth && !grows_at_most(&record, question->expected_growth))
        APPEND(answer->unmet,
               lasting_text("%s: expected %s growth at most, and got %s",
                            case_text(record.name).chars,
                            growth_class_names[question->expected_growth],
                            growth_class_names[record.growth.kind] ?: status_text(&record).chars));
}

struct answer answer_question(const struct question *question) {
    struct answer answer = {.sure.n = NONE};
    struct subject *subject = NULL;
    if (question->kind == SUBJECT_CASE)
        subject = &case_open(question->catalog, question->item)->subject;
    else if ((answer.problem = program_open(&question->program, question->limits, &subject)))
        return answer;
    struct logbook book = logbook_open(subject, question->limits);
    ask_stack(question, &book, &answer);
    /* The smaller stacks first, and growth last: each can use the runs of those before it. */
    for (size_t i = 0; i < question->stacks.count; i++)
        ask_threshold(question, &book, question->stacks.items[i], &answer);
    if (question->asks_growth)
        ask_growth(question, &book, &answer);
    for (size_t i = 0; i < answer.records.count; i++)
        answer.records.items[i].compiler = subject->compiler;
    /* A parser may recurse before it finds the error. */
    if (!first_that(book.ordinary, overflowed, 0) && !question->may_be_rejected)
        answer.problem = subject->first_rejection;
    answer.problem = book.problem ?: answer.problem;
    logbook_close(&book);
    return answer;
}

struct asking {
    struct questions questions;
    struct answer *answers;
};

static void answer_one(void *context, size_t position) {
    struct asking *asking = context;
    asking->answers[position] = answer_question(&asking->questions.items[position]);
}

struct answer *answer_questions(struct questions questions) {
    struct asking asking = {questions, resize(NULL, questions.count, sizeof *asking.answers)};
    if (questions.count)
        pool_run((struct pool_work){answer_one, &asking, questions.count, false},
                 questions.items[0].limits);
    return asking.answers;
}

struct answer joined_answers(const struct answer *answers, size_t count) {
    struct answer all = {.sure = count ? answers->sure : (struct sure_overflow){NONE, 0}};
    for (const struct answer *each = answers; each < answers + count; each++) {
        all.problem = all.problem ?: each->problem;
        APPEND_ALL(all.records, each->records);
        APPEND_ALL(all.unmet, each->unmet);
    }
    return all;
}

struct terms terms_of(const struct question *question, const struct record *answer) {
    const struct program *program = &question->program;
    return (struct terms){.command = program->command,
                          .refusals = program->refusals,
                          .exit_code = (unsigned long)program->exit_code,
                          .memory_bytes = question->limits.memory_bytes,
                          .timeout_seconds = question->limits.seconds,
                          .up_to = question->request.up_to,
                          .at_least = question->request.at_least,
                          .max_stack_bytes = question->max_stack ?: NONE,
                          .expects_safe = question->expects_safe,
                          .may_be_rejected = answer->threshold.refuses_at < SMALLEST_LIMIT &&
                                             answer->threshold.verdict == VERDICT_OVERFLOWS};
}

struct question question_of(const struct record *stored, const char *folder) {
    const struct terms *terms = stored->question;
    struct question question = {
        .kind = SUBJECT_PROGRAM,
        .program = {stored->name, terms->command, *stored->name.shape, terms->refusals,
                    (int)terms->exit_code, .folder = folder, .input_folder = folder},
        .limits = {stored->stack_limit_bytes, terms->memory_bytes, terms->timeout_seconds},
        .request = USUAL_REQUEST,
        .naming = NAMES_NOTHING,
        .expects_safe = terms->expects_safe,
        .may_be_rejected = terms->may_be_rejected,
        .max_stack = terms->max_stack_bytes == NONE ? 0 : terms->max_stack_bytes};
    APPEND(question.stacks, stored->stack_limit_bytes);
    question.request.up_to = terms->up_to;
    question.request.at_least = terms->at_least;
    question.request.wants_cycle = question.request.wants_any_cycle = true;
    return question;
}
