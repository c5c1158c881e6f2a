/* The interface of a kind of shape that plain repetition cannot make, such as a chain of names.
 *
 * A kind works in two steps. First it reads the samples, runs nothing, and lists drafts: shapes
 * that might recurse. Then it checks each draft in a few cheap runs. Only a draft that looks
 * promising goes on to the long runs that every candidate gets. docs/architecture.md says how to
 * add a kind. */
#ifndef RECBENCH_PROGRAM_EXPLORE_CHANGING_SHAPE_KIND_H
#define RECBENCH_PROGRAM_EXPLORE_CHANGING_SHAPE_KIND_H

#include "program/explore/changing/drafts.h"

enum draft_outcome {
    DRAFT_UNUSABLE,  /* it shows nothing, so the next draft of its construct is checked */
    DRAFT_FLAT,      /* it is valid, but shows no clear sign of recursion */
    DRAFT_PROMISING, /* it is worth a full trial, at the n that its candidate now has */
};

struct shape_kind {
    /* A kind has one of these two. The first is called for each sample that the program accepts,
     * smallest first. The second is given the recursions that the search has found so far. */
    void (*list_from_sample)(const struct sample *sample, struct drafts *drafts);
    void (*list_from_recursions)(struct recursions found, struct drafts *drafts);

    /* This may make up to RUNS_TO_CHECK_A_DRAFT runs, and may be called on any thread. */
    enum draft_outcome (*check)(struct oracle *oracle, struct draft *draft);

    /* How many constructs it may try whose outline it has tried already. See drafts.h. */
    size_t most_lookalikes;
};

enum { RUNS_TO_CHECK_A_DRAFT = 7 };

extern const struct shape_kind name_cycle_kind, name_chain_kind, nested_lengths_kind,
    indentation_kind, count_kind, alternation_kind, numbered_names_kind, self_use_kind,
    counted_items_kind, number_chain_kind;

#endif
