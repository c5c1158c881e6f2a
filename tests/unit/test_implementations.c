/* Every implementation under the sanitizers, on the ordinary stack and with no harness. */
#include "unit.h"

#include "worker/case_state.h"

#include <string.h>

/* Declared here because its header comes with a runtime that linting does not need. */
int finds_leaks(void) __asm__("__lsan_do_recoverable_leak_check");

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
    item->implementation->run(value, n);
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
    assert_true(checked > 60);
    assert_false(case_state.turned_back);
}

TEST(turning_back_leaks_nothing) {
    int checked = 0;
    case_state.stack_floor = (uintptr_t)__builtin_frame_address(0) - 128 * 1024;
    for (const struct impl_entry **entry = first_entry; entry < past_entries; entry++) {
        if (strcmp((*entry)->strategy, "stack-checked") != 0)
            continue;
        mpz_t value;
        mpz_init(value);
        (*entry)->implementation->run(value, 1000000);
        mpz_clear(value);
        assert_true(case_state.turned_back);
        case_state.turned_back = false;
        assert_gives_the_reference(*entry, 100);
        checked++;
    }
    case_state.stack_floor = 0;
    assert_int_equal(checked, 3);
    assert_false(finds_leaks());
}

int main(void) {
    return RUN_TESTS(cmocka_unit_test(every_implementation_gives_its_reference),
                     cmocka_unit_test(turning_back_leaks_nothing));
}
