/* Decides whether a depth limit was changed, or has only moved with the sizes of the frames. */
#include "results/gate/limit_change.h"

#include <math.h>

/* Code that allows itself a fixed number of bytes allows at least this many. Below that, two counts
 * are too likely to take the same bytes by chance. */
enum { SMALLEST_ALLOWANCE_BYTES = 32 << 10 };

/* Two amounts of stack are taken to be the same if they differ by less than this share. */
static const double SAME_STACK_SHARE = 0.02;

/* Returns false if either is NAN. */
static bool is_same_amount(double old_bytes, double new_bytes) {
    return fabs(new_bytes - old_bytes) <= SAME_STACK_SHARE * old_bytes;
}

static double bytes_at_limit(const struct threshold *threshold) {
    return threshold->bytes_per_level * (double)threshold->refuses_at;
}

/* Some code stops once it has used a fixed number of bytes, whatever the size of its stack. A
 * larger stack does not move such a limit, but it shows when other frames add up to the same bytes.
 */
static bool stops_at_the_same_bytes(const struct threshold *old, const struct threshold *new) {
    double old_bytes = bytes_at_limit(old);
    double new_bytes = bytes_at_limit(new);
    return old_bytes >= SMALLEST_ALLOWANCE_BYTES && is_same_amount(old_bytes, new_bytes);
}

static bool is_known_to_watch_stack(const struct threshold *old, const struct threshold *new) {
    if (old->limit_kind == LIMIT_FOLLOWS_STACK || new->limit_kind == LIMIT_FOLLOWS_STACK)
        return true;
    return stops_at_the_same_bytes(old, new);
}

/* Results before format 4 do not give the kind of a limit, so it is enough if one side says that
 * the limit is fixed. */
bool limits_are_counts(const struct threshold *old, const struct threshold *new) {
    if (!has_limit(old) || !has_limit(new) || is_known_to_watch_stack(old, new))
        return false;
    return old->limit_kind == LIMIT_FIXED || new->limit_kind == LIMIT_FIXED;
}

/* Code that watches its stack stops at the same peak, whatever the size of its frames. So its limit
 * was changed only if the peak moved, and in the same direction as the n that is refused. */
static bool peak_moved_with_limit(const struct threshold *old, const struct threshold *new) {
    if (old->peak_stack_bytes == NONE || new->peak_stack_bytes == NONE)
        return false;
    if (is_same_amount((double)old->peak_stack_bytes, (double)new->peak_stack_bytes))
        return false;
    bool peak_rose = new->peak_stack_bytes > old->peak_stack_bytes;
    bool limit_rose = new->refuses_at > old->refuses_at;
    return peak_rose == limit_rose;
}

static bool limit_was_moved(const struct threshold *old, const struct threshold *new) {
    if (old->refuses_at == new->refuses_at)
        return false;
    if (limits_are_counts(old, new) || peak_moved_with_limit(old, new))
        return true;
    /* With the same frames, nothing else can have moved a limit whose kind is not known. */
    return !is_known_to_watch_stack(old, new) && old->bytes_per_level == new->bytes_per_level;
}

/* Code may go on refusing an n, for another reason, after the limit that kept its stack small has
 * gone. It then overflows at a larger n. */
static bool overflows_beyond_refusal(const struct threshold *threshold) {
    return threshold->overflows_at != NONE && threshold->overflows_at > threshold->refuses_at;
}

enum limit_change limit_change_between(const struct threshold *old, const struct threshold *new) {
    if (!has_limit(old))
        return has_limit(new) ? LIMIT_ADDED : LIMIT_UNCHANGED;
    if (!has_limit(new)) {
        bool reached_old_limit = new->completes_at != NONE && old->refuses_at <= new->completes_at;
        return reached_old_limit ? LIMIT_REMOVED : LIMIT_UNCHANGED;
    }
    if (old->verdict == VERDICT_REFUSES && overflows_beyond_refusal(new))
        return LIMIT_REMOVED;
    if (!limit_was_moved(old, new))
        return LIMIT_UNCHANGED;
    return new->refuses_at > old->refuses_at ? LIMIT_RAISED : LIMIT_LOWERED;
}
