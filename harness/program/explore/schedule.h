/* Decides which of the many possible tests are made, so that their number follows the constructs of
 * a language and not the size of its samples. It knows a test only by its label. Two rules apply:
 *
 *   - A test is needless once the program has accepted every kind that it would show.
 *   - A test is hopeless once the program has rejected a few others with the same junction. The
 *     junction is the pair of tokens that repeating brings together, as `+` and `1` in `1 + 1 +`.
 *     Each test that is accepted there allows one more rejection.
 *
 * The choice does not depend on the order in which runs finish. */
#ifndef RECBENCH_PROGRAM_EXPLORE_SCHEDULE_H
#define RECBENCH_PROGRAM_EXPLORE_SCHEDULE_H

#include "program/explore/kinds.h"
#include "program/explore/oracle.h"

enum { MOST_KINDS_PER_LABEL = 10 };

struct label {
    uint64_t variant; /* tests that are equal in this would end alike, so only one is made */
    uint64_t kinds[MOST_KINDS_PER_LABEL];
    size_t kind_count;
    uint64_t junction;
    size_t most_rejections;
    size_t size;     /* smaller tests are made first */
    size_t position; /* schedule_offer sets this */
};

/* Set the first two members, and release it with schedule_free. */
struct schedule {
    struct oracle *oracle;
    size_t generosity; /* multiplies each label's `most_rejections` */

    struct kinds variants, accepted_kinds;
    struct kinds rejections, acceptances; /* by junction */
    struct kinds offers;                  /* how many similar labels are waiting */
    struct {
        struct label *items;
        size_t count;
    } waiting;
};

void schedule_free(struct schedule *schedule);

bool is_kind_accepted(const struct schedule *schedule, uint64_t kind);

/* Adds a kind to a label, unless it has been accepted already or the label is full. */
void add_kind(const struct schedule *schedule, struct label *label, uint64_t kind);

/* These let a caller skip the work of preparing a test. The first needs none of the kinds. */
bool is_hopeless(const struct schedule *schedule, const struct label *label);
bool wants_test(const struct schedule *schedule, const struct label *label);

/* Returns whether the test may be made. The tests for which it does are numbered from 0, and the
 * caller keeps them in that order until schedule_run returns. */
bool schedule_offer(struct schedule *schedule, struct label label);

struct scheduled_test {
    size_t position;
    bool is_accepted; /* starts as false */
};

/* Makes several tests side by side, and sets `is_accepted` in each that is. */
typedef void test_batch(void *context, struct scheduled_test *tests, size_t count);

/* Makes each waiting test that is neither needless nor hopeless when its turn comes. */
void schedule_run(struct schedule *schedule, test_batch *make_tests, void *context);

#endif
