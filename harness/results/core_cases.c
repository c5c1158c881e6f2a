/* Lists the core functions and the core forms. */
#include "results/core_cases.h"

static const char *core_functions[] = {"fib", "sum", "factorial"};
static const char *core_forms[] = {"naive", "accumulator", "trampoline", "explicit-stack",
                                   "setjmp-guarded"};

bool is_core_function(const char *function) {
    struct names names = {.items = core_functions, .count = COUNT_OF(core_functions)};
    return names_contain(names, function);
}

bool is_core_form(const char *strategy) {
    struct names names = {.items = core_forms, .count = COUNT_OF(core_forms)};
    return names_contain(names, strategy);
}

bool has_every_core_form(const struct function_facts *function) {
    size_t found = 0;
    for (size_t i = 0; i < function->strategies.count; i++)
        if (is_core_form(function->strategies.items[i].name))
            found++;
    return found == COUNT_OF(core_forms);
}
