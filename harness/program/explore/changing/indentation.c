/* Indentation. A line that heads an indented block is put inside itself n times:
 *
 *     server:            server:
 *       port: 80          server:
 *                          server:
 *                           port: 80
 */
#include "base/hash.h"
#include "base/memory.h"
#include "program/explore/changing/checks.h"
#include "program/explore/changing/sample_text.h"

#include <sys/param.h>

/* Every line of a block that is copied takes n more bytes, so a longer one is not taken whole. */
enum { LONGEST_BLOCK_BYTES = 1000 };

/* A line that is indented by more than this is aligned with something, and starts no block. */
enum { WIDEST_STEP = 8 };

struct block {
    const struct sample *sample;
    struct line head, first_inner;
    size_t end;
    bool uses_tabs;
    size_t step; /* how many spaces or tabs each level is to add */
};

/* Spells the head line, with `indentation` added to its own. */
static const char *spell_head(const struct block *block, const char *indentation) {
    const struct line *head = &block->head;
    return permanent_text("%s%s%s\\n", spell_range(block->sample, head->start, head->content),
                          indentation, spell_range(block->sample, head->content, head->end));
}

/* Spells the inner lines up to `end`. The first is `indentation` deeper than the head, and the
 * others keep their places relative to it. */
static const char *spell_inner_lines(const struct block *block, size_t end,
                                     const char *indentation) {
    const struct sample *sample = block->sample;
    const char *margin = spell_range(sample, block->head.start, block->head.content);
    const char *lines = "";
    const char *newline = "";
    for (struct line line = block->first_inner; line.start < end;
         line = next_line(sample->text, line)) {
        size_t start = MIN(line.content, line.start + indentation_of(block->first_inner));
        lines = permanent_text("%s%s%s%s%s", lines, newline, margin, indentation,
                               spell_range(sample, start, line.end));
        newline = "\\n";
    }
    return lines;
}

/* Its last head is indented less than the one before, and yet lines up with no earlier one. */
static const char *spell_misaligned_heads(const struct block *block, size_t end) {
    const char *space = block->uses_tabs ? "\\t" : " ";
    size_t step = block->step;
    return permanent_text("%s%s%s", spell_head(block, spell_copies(space, 2 * step)),
                          spell_head(block, spell_copies(space, step)),
                          spell_inner_lines(block, end, spell_copies(space, 2 * step)));
}

/* The innermost level has the block's lines up to `end`. */
static void add_nested_block(const struct block *block, size_t end, struct drafts *drafts) {
    const struct sample *sample = block->sample;
    const char *indent =
        spell_copies(block->uses_tabs ? "\\{indent:tab}" : "\\{indent}", block->step);
    struct shape_spelling spelling = {
        .parts = {[PREFIX] = spell_range(sample, 0, block->head.end + 1),
                  [OPEN] = spell_head(block, indent),
                  [MIDDLE] = spell_inner_lines(block, end, indent),
                  [SUFFIX] = spell_range(sample, block->end, sample->text.length)}};
    struct draft draft = draft_of(sample, spelling);

    /* The variant is valid only if the program ignores indentation. */
    spelling.parts[OPEN] = NULL;
    spelling.parts[MIDDLE] = spell_misaligned_heads(block, end);
    draft.variant = shape_parse(spelling);
    add_draft(drafts, draft);
}

static struct construct construct_of(const struct block *block) {
    struct bytes text = block->sample->text;
    struct line head = block->head;
    char ends[] = {class_of_byte(text.data[head.content]), class_of_byte(text.data[head.end - 1]),
                   text.data[block->first_inner.content - 1]};
    struct range first_word = {head.content, head.content};
    while (first_word.end < head.end && is_letter(text.data[first_word.end]))
        first_word.end++;
    return (struct construct){.outline =
                                  hash_pair(block->step, hash_with_bytes(0, ends, sizeof ends)),
                              .detail = hash_of_range(text, first_word)};
}

static void add_block(struct block block, struct drafts *drafts) {
    struct bytes text = block.sample->text;
    size_t end_of_first = end_of_block(text, block.first_inner);
    if (end_of_first - block.head.start > LONGEST_BLOCK_BYTES ||
        !begin_construct(drafts, construct_of(&block)))
        return;
    block.end = end_of_block(text, block.head);
    add_nested_block(&block, end_of_first, drafts);
    /* The program may require something that a later line has. */
    if (block.end > end_of_first && block.end - block.head.start <= LONGEST_BLOCK_BYTES)
        add_nested_block(&block, block.end, drafts);
}

static void list_blocks(const struct sample *sample, struct drafts *drafts) {
    struct bytes text = sample->text;
    if (has_control_bytes(text))
        return;
    struct line head = line_at(text, 0);
    for (struct line inner = next_line(text, head); !is_blank(inner);
         inner = next_line(text, head)) {
        struct block block = {.sample = sample, .head = head, .first_inner = inner};
        head = inner;
        if (is_blank(block.head) || indentation_of(inner) <= indentation_of(block.head))
            continue;
        /* A step of one gives the most levels, but some formats need the sample's own. */
        block.uses_tabs = text.data[inner.content - 1] == '\t';
        block.step = 1;
        add_block(block, drafts);
        /* If the sample's own step is one too, begin_construct skips this as a repeat. */
        block.step = MIN(indentation_of(inner) - indentation_of(block.head), WIDEST_STEP);
        add_block(block, drafts);
    }
}

const struct shape_kind indentation_kind = {
    .list_from_sample = list_blocks, .check = check_before_long_input, .most_lookalikes = 16};
