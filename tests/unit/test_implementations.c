/* Every implementation under the sanitizers, on the ordinary stack and with no harness. */
#include "unit.h"

#include "impl.h"

#include <string.h>

/* Declared here because its header comes with a runtime that linting does not need. */
int finds_leaks(void) __asm__("__lsan_do_recoverable_leak_check");

static compute_fn *reference_of(const struct implementation *item) {
    const struct function_spec *function = impl_state.functions;
    while (strcmp(function->name, item->function) != 0)
        function = function->next;
    return function->reference;
}

static void assert_gives_the_reference(const struct implementation *item, unsigned long n) {
    mpz_t value, expected;
    mpz_inits(value, expected, NULL);
    item->run(value, n);
    reference_of(item)(expected, n);
    bool equal = mpz_cmp(value, expected) == 0;
    mpz_clears(value, expected, NULL);
    if (!equal)
        print_error("%s %s at %lu\n", item->function, item->strategy, n);
    assert_true(equal);
}

TEST(every_implementation_gives_its_reference) {
    int checked = 0;
    for (const struct implementation *item = impl_state.implementations; item; item = item->next) {
        if (!item->run || !reference_of(item))
            continue;
        for (unsigned long n = 0; n <= (item->exponential ? 16 : 2500); n += n < 200 ? 1 : 199)
            assert_gives_the_reference(item, n);
        checked++;
    }
    assert_true(checked > 0);
    assert_false(impl_state.turned_back);
}

TEST(turning_back_leaks_nothing) {
    int checked = 0;
    impl_state.stack_floor = (uintptr_t)__builtin_frame_address(0) - 128 * 1024;
    for (const struct implementation *item = impl_state.implementations; item; item = item->next) {
        if (strcmp(item->strategy, "stack-checked") != 0)
            continue;
        mpz_t value;
        mpz_init(value);
        item->run(value, 1000000);
        mpz_clear(value);
        assert_true(impl_state.turned_back);
        impl_state.turned_back = false;
        assert_gives_the_reference(item, 100);
        checked++;
    }
    impl_state.stack_floor = 0;
    assert_int_equal(checked, 3);
    assert_false(finds_leaks());
}

int main(void) {
    return RUN_TESTS(cmocka_unit_test(every_implementation_gives_its_reference),
                     cmocka_unit_test(turning_back_leaks_nothing));
}
