/* A use inside its own definition. A sample that defines a function and calls it need not have any
 * definition with two names, from which to make a cycle. So the call is put into the body:
 *
 *     def f(x) = x + 1          def f(x) = x + f(2)
 *     print f(2)                print f(2)
 *
 * Like a cycle of names, this needs no n. */
#include "base/hash.h"
#include "base/memory.h"
#include "program/explore/changing/checks.h"
#include "program/explore/changing/sample_text.h"

#include <stdlib.h>
#include <string.h>

/* In `static int f(void)`, the name that is defined is the third word of its line. */
enum { FURTHEST_DEFINED_WORD = 3 };

/* These mark a name as a reference, as in `$a`. */
static const char SIGILS[] = "$@&%\\";

/* Returns the end of the brackets that open at `start`, or `start` if its line has none there. */
static size_t end_of_brackets(struct bytes text, size_t start) {
    size_t depth = 0;
    for (size_t i = start; i < text.length && text.data[i] != '\n'; i++) {
        if (is_one_of(text.data[i], "({"))
            depth++;
        if (depth == 0)
            break;
        if (is_one_of(text.data[i], ")}"))
            depth--;
        if (depth == 0)
            return i + 1;
    }
    return start;
}

static struct range with_sigils(struct bytes text, struct range range) {
    while (range.start > 0 && is_one_of(text.data[range.start - 1], SIGILS))
        range.start--;
    return range;
}

/* A definition ends with its block. If the use comes sooner, the definition ends at the last
 * semicolon before the use. With no such semicolon, it ends at its name and so has no body. */
static size_t end_of_definition(struct bytes text, struct range name, struct range use) {
    size_t end = end_of_block(text, line_at(text, name.start));
    if (end <= use.start)
        return end;
    end = use.start;
    while (end > name.end && text.data[end] != ';')
        end--;
    return end;
}

/* Each draft has the use in place of one of the last words of the definition. `name` is the
 * position among the words of the name that is defined. */
static void add_uses(const struct sample *sample, const struct words *words, size_t name,
                     struct range use, uint64_t outline, struct drafts *drafts) {
    struct line head = line_at(sample->text, words->items[name].start);
    size_t end = end_of_definition(sample->text, words->items[name], use);
    size_t last = name;
    while (last + 1 < words->count && words->items[last + 1].end <= end)
        last++;
    uint64_t word = hash_of_range(sample->text, words->items[name]);
    struct construct construct = {.outline = outline, .detail = word, .names = {word}};
    if (last == name || !begin_construct(drafts, construct))
        return;

    for (size_t i = last; i > name && last - i < MOST_ALTERNATIVES; i--) {
        struct range replaced = words->items[i];
        const char *middle = permanent_text(
            "%s%s%s", spell_range(sample, head.start, replaced.start),
            spell_range(sample, use.start, use.end), spell_range(sample, replaced.end, end));
        struct shape_spelling spelling = {
            .parts = {[PREFIX] = spell_range(sample, 0, head.start),
                      [MIDDLE] = middle,
                      [SUFFIX] = spell_range(sample, end, sample->text.length)}};
        struct draft draft = draft_of(sample, spelling);
        draft.candidate.n = 1;
        draft.candidate.is_valid = false;
        add_draft(drafts, draft);
    }
}

/* A use may have brackets after its name, as `f(2)` does, or around it, as `(f 2)` and `${f}` do.
 */
static void add_forms_of_use(const struct sample *sample, const struct words *words, size_t name,
                             struct range used, struct drafts *drafts) {
    struct bytes text = words->text;
    uint64_t outline = hash_pair(setting_of(text, words->items[name]), setting_of(text, used));
    struct range call = {used.start, end_of_brackets(text, used.end)};
    add_uses(sample, words, name, with_sigils(text, call), outline, drafts);

    /* A use comes after its definition, so there is always a byte before it. */
    struct range enclosed = {used.start - 1, end_of_brackets(text, used.start - 1)};
    if (enclosed.end > enclosed.start)
        add_uses(sample, words, name, with_sigils(text, enclosed), hash_pair(outline, '('), drafts);
}

/* `def f(` and `print f(` have one setting, and differ only in the word before the name. */
static uint64_t context_of(struct bytes text, struct range word) {
    return hash_pair(setting_of(text, word), hash_of_range(text, word_before(text, word.start)));
}

static bool is_early_in_its_line(const struct words *words, size_t position) {
    size_t line_start = line_at(words->text, words->items[position].start).start;
    return position < FURTHEST_DEFINED_WORD ||
           words->items[position - FURTHEST_DEFINED_WORD].start < line_start;
}

/* A name's first appearance is taken for its definition, and those in other contexts for uses. */
static void list_self_uses(const struct sample *sample, struct drafts *drafts) {
    struct bytes text = sample->text;
    if (has_control_bytes(text))
        return;
    struct words words = words_of(text);
    struct kinds seen = {0};
    for (size_t name = 0; name < words.count; name++) {
        struct range defined = words.items[name];
        uint64_t spelling = hash_of_range(text, defined);
        if (!is_letter(text.data[defined.start]) || !kinds_add(&seen, spelling) ||
            !is_early_in_its_line(&words, name))
            continue;
        kinds_add(&seen, hash_pair(spelling, context_of(text, defined)));
        for (size_t later = name + 1; later < words.count; later++) {
            struct range used = words.items[later];
            bool is_same = used.end - used.start == defined.end - defined.start &&
                           memcmp(text.data + used.start, text.data + defined.start,
                                  used.end - used.start) == 0;
            if (is_same && kinds_add(&seen, hash_pair(spelling, context_of(text, used))))
                add_forms_of_use(sample, &words, name, used, drafts);
        }
    }
    kinds_free(&seen);
    free(words.items);
}

static enum draft_outcome check_self_use(struct oracle *oracle, struct draft *draft) {
    return measure_draft(oracle, draft, 1).ending == OVERFLOWED ? DRAFT_PROMISING : DRAFT_UNUSABLE;
}

const struct shape_kind self_use_kind = {
    .list_from_sample = list_self_uses, .check = check_self_use, .most_lookalikes = 8};
