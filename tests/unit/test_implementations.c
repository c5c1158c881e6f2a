/* Every implementation under the sanitizers, on the ordinary stack and with no harness. */
#include "unit.h"

#include "benchmark/worker/case_state.h"
#include "guard.h"
#include "segments.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Declared here because their header comes with a runtime that linting does not need. */
int finds_leaks(void) __asm__("__lsan_do_recoverable_leak_check");
void is_no_leak(const void *block) __asm__("__lsan_ignore_object");
int is_freed(const void *address) __asm__("__asan_address_is_poisoned");

extern const struct impl_entry *first_entry[] __asm__("__start_impl_entries");
extern const struct impl_entry *past_entries[] __asm__("__stop_impl_entries");

static const struct function_spec *spec_of(const struct impl_entry *item) {
    const struct impl_entry **entry = first_entry;
    while (!(*entry)->spec || strcmp((*entry)->function, item->function) != 0)
        entry++;
    return (*entry)->spec;
}

static void assert_gives_the_reference(const struct impl_entry *item, unsigned long n) {
    mpz_t value, expected;
    mpz_inits(value, expected, NULL);
    case_state.input = spec_of(item)->prepare ? spec_of(item)->prepare(n) : NULL;
    item->implementation->run(value, n);
    is_no_leak(case_state.input);
    spec_of(item)->reference(expected, n);
    bool equal = mpz_cmp(value, expected) == 0;
    mpz_clears(value, expected, NULL);
    if (!equal)
        print_error("%s %s at %lu\n", item->function, item->strategy, n);
    assert_true(equal);
}

TEST(every_implementation_gives_its_reference) {
    int checked = 0;
    for (const struct impl_entry **entry = first_entry; entry < past_entries; entry++) {
        const struct implementation *item = (*entry)->implementation;
        if (!item || !item->run)
            continue;
        for (unsigned long n = 0; n <= (item->exponential ? 16 : 2500); n += n < 200 ? 1 : 199)
            assert_gives_the_reference(*entry, n);
        checked++;
    }
    assert_true(checked > 85);
    assert_false(case_state.stopped_at_limit);
}

TEST(turning_back_leaks_nothing) {
    int checked = 0;
    case_state.stack_floor = (uintptr_t)__builtin_frame_address(0) - 128 * 1024;
    for (const struct impl_entry **entry = first_entry; entry < past_entries; entry++) {
        if (strcmp((*entry)->strategy, "stack-checked") != 0)
            continue;
        mpz_t value;
        mpz_init(value);
        case_state.input = spec_of(*entry)->prepare ? spec_of(*entry)->prepare(1000000) : NULL;
        (*entry)->implementation->run(value, 1000000);
        free(case_state.input);
        mpz_clear(value);
        assert_true(case_state.stopped_at_limit);
        case_state.stopped_at_limit = false;
        assert_gives_the_reference(*entry, 100);
        checked++;
    }
    case_state.stack_floor = 0;
    assert_int_equal(checked, 4);
    assert_false(finds_leaks());
}

static void note_frame(void *where) {
    *(void **)where = __builtin_frame_address(0);
}

static void hover_at_the_edge(void *frames) {
    for (int i = 0; i < 2; i++)
        on_next_segment(note_frame, (void **)frames + i);
}

/* The sanitizer does not hand freed memory out again soon, so one address means one segment. */
TEST(a_segment_that_was_left_is_used_again_by_this_call_and_the_next) {
    void *frames[4] = {NULL};
    on_next_segment(hover_at_the_edge, frames);
    on_next_segment(hover_at_the_edge, frames + 2);
    assert_non_null(frames[0]);
    for (int i = 1; i < 4; i++)
        assert_ptr_equal(frames[0], frames[i]);
    memset(frames, 0, sizeof frames);
    assert_false(finds_leaks());
}

static void *use_two_segments(void *frames) {
    on_next_segment(note_frame, frames);
    on_next_segment(hover_at_the_edge, (void **)frames + 1);
    return NULL;
}

TEST(each_thread_has_its_own_segments_and_frees_them_when_it_ends) {
    void *mine[3] = {NULL};
    void *theirs[3] = {NULL};
    use_two_segments(mine);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, use_two_segments, theirs), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    for (int i = 0; i < 3; i++) {
        assert_non_null(theirs[i]);
        assert_true(is_freed(theirs[i]));
        assert_false(is_freed(mine[i]));
    }
}

/* Two threads wait here for each other, so that their steps come in a fixed order. */
static pthread_barrier_t meeting;

/* Returns whether its own handler ran on its own thread. The other thread takes its step while this
 * one is inside the guard. */
static bool catches_its_own_failure(void) {
    pthread_t owner = pthread_self();
    struct guard guard;
    if (setjmp(*guard_enter(&guard)) == 0) {
        pthread_barrier_wait(&meeting);
        pthread_barrier_wait(&meeting);
        guard_fail();
    }
    return pthread_equal(owner, pthread_self());
}

/* It enters its guard after the other thread, and is still inside when the other thread fails. */
static void *stay_in_a_later_guard(void *unused) {
    struct guard guard;
    pthread_barrier_wait(&meeting);
    if (setjmp(*guard_enter(&guard)) != 0)
        abort();
    pthread_barrier_wait(&meeting);
    pthread_barrier_wait(&meeting);
    guard_leave(&guard);
    return unused;
}

TEST(a_failure_goes_to_its_own_threads_handler) {
    pthread_barrier_init(&meeting, NULL, 2);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, stay_in_a_later_guard, NULL), 0);
    bool was_caught = catches_its_own_failure();
    pthread_barrier_wait(&meeting);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_barrier_destroy(&meeting);
    assert_true(was_caught);
}

int main(void) {
    return RUN_TESTS(
        cmocka_unit_test(every_implementation_gives_its_reference),
        cmocka_unit_test(turning_back_leaks_nothing),
        cmocka_unit_test(a_segment_that_was_left_is_used_again_by_this_call_and_the_next),
        cmocka_unit_test(each_thread_has_its_own_segments_and_frees_them_when_it_ends),
        cmocka_unit_test(a_failure_goes_to_its_own_threads_handler));
}
