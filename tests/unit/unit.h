/* cmocka, with the headers that it needs first. */
#ifndef RECBENCH_UNIT_H
#define RECBENCH_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#undef fail /* the harness has a function of that name */

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define RUN_TESTS(...)                                                                             \
    __extension__({                                                                                \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        cmocka_run_group_tests_name(__FILE__, tests, NULL, NULL);                                  \
    })

#endif
