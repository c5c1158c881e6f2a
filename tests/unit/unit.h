/* cmocka, with the headers that it needs first. */
#ifndef RECBENCH_UNIT_H
#define RECBENCH_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* The harness has a function named `fail`. So cmocka's macro of that name must go, and `fail_msg`,
 * which uses it, must do without. */
#undef fail
#undef fail_msg
#define fail_msg(format, ...)                                                                      \
    do {                                                                                           \
        print_error("ERROR: " format "\n", ##__VA_ARGS__);                                         \
        _fail(__FILE__, __LINE__);                                                                 \
    } while (0)

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define RUN_TESTS(...)                                                                             \
    __extension__({                                                                                \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        cmocka_run_group_tests_name(__FILE__, tests, NULL, NULL);                                  \
    })

#endif
