/* The list to which a kind of shape adds its drafts. It keeps the cost of a search in step with the
 * constructs of a language, however many samples repeat them.
 *
 * A kind describes each construct that it sees by two hashes. The outline covers the punctuation
 * around it, and the detail covers the words. `width = 10` and `depth = 20` have one outline and
 * two details. The first construct with each outline is tried. The others are its lookalikes, and
 * only a few of those are tried, since a program mostly treats them all the same. */
#ifndef RECBENCH_PROGRAM_EXPLORE_CHANGING_DRAFTS_H
#define RECBENCH_PROGRAM_EXPLORE_CHANGING_DRAFTS_H

#include "program/explore/kinds.h"
#include "program/explore/recursions.h"

struct draft {
    struct candidate candidate;
    size_t known_peak; /* only a peak above this one is a sign of a new recursion */
    /* A second shape that the kind's check may run, or NULL. Each kind says what it is for. */
    const struct shape *variant;
    /* For a shape with length fields, the first n at which one outgrows a single byte, or NONE. The
     * first is for the fields of the open, and the second for those of the prefix. */
    unsigned long widening_n, outer_widening_n;
};

/* The drafts of one construct. They are checked in order, until one is not DRAFT_UNUSABLE. */
enum { MOST_ALTERNATIVES = 4 };
struct alternatives {
    struct draft items[MOST_ALTERNATIVES];
    size_t count;
};

/* How many more constructs of each sort may be listed. */
struct allowance {
    size_t clear, guesses, lookalikes;
};

/* Start with `allowance` and any `tied_keywords` set, and release it with drafts_free. */
struct drafts {
    struct alternatives *items; /* one for each construct */
    size_t count;
    struct allowance allowance;
    struct kinds seen;

    /* A word that is tied to others, as `if` is to `fi`, is taken for a name in only a few
     * constructs. The sample in which it reaches that number still has all of its own tried. */
    struct kinds tied_keywords;              /* borrowed */
    size_t sample_number;                    /* of the sample that is being read, counted from 1 */
    struct kinds keyword_uses, last_samples; /* by keyword */
    size_t untried; /* the clear constructs that were turned down for lack of allowance */
};

struct construct {
    uint64_t outline, detail;
    uint64_t names[2]; /* the hashes of the words that it takes for names, or 0 */
    bool is_guess;     /* it may well be a coincidence, as when a byte happens to equal a length */
};

/* Returns whether the construct is to be tried. If so, the caller goes on to add its drafts. */
bool begin_construct(struct drafts *drafts, struct construct construct);

/* Adds a draft to the construct that was begun last. It must have room for one more. */
void add_draft(struct drafts *drafts, struct draft draft);

void drafts_free(struct drafts *drafts);

/* ---- Making a draft */

/* Returns the spelling of the sample's bytes from `start` up to `end`. It is permanent. */
const char *spell_range(const struct sample *sample, size_t start, size_t end);

/* Returns a spelling several times over. It is permanent. */
const char *spell_copies(const char *spelling, size_t count);

/* The parts are spellings, and may be NULL. */
struct draft draft_of(const struct sample *sample, struct shape_spelling spelling);

#endif
