/* The core of the benchmark: three functions, each written in the same five forms. A bench spends
 * more time on these cases, and the plots lead with them. */
#ifndef RECBENCH_RESULTS_CORE_CASES_H
#define RECBENCH_RESULTS_CORE_CASES_H

#include "results/document.h"

/* The name must be that of a built-in function. A user's own function is never a core function. */
bool is_core_function(const char *function);

bool is_core_form(const char *strategy);

bool has_every_core_form(const struct function_facts *function);

#endif
