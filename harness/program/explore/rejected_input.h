/* Tells a depth limit from input that the program merely rejects. Only the first is worth a row.
 *
 *   - `"""""` is rejected from n = 2 on, and nothing recurses. It is junk.
 *   - `11111` is rejected from n = 20 on, and nothing recurses. The number has become too long.
 *   - `[[[]]]` is rejected from n = 100 on. It is nested, so that is a depth limit even if the
 *     parser does not recurse. */
#ifndef RECBENCH_PROGRAM_EXPLORE_REJECTED_INPUT_H
#define RECBENCH_PROGRAM_EXPLORE_REJECTED_INPUT_H

#include "program/program_query.h"

/* Whether the answer shows nothing but rejected input, on every stack. `usual_peak` is the most
 * stack that the program took for a sample. This may run the program. */
bool shows_only_rejection(const struct program_query *asked, const struct answer *answer,
                          size_t usual_peak);

#endif
