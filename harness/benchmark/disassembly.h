/* Reads a case's machine code with objdump, from the object that its worker was linked from. */
#ifndef RECBENCH_BENCHMARK_DISASSEMBLY_H
#define RECBENCH_BENCHMARK_DISASSEMBLY_H

#include "benchmark/catalog.h"
#include "benchmark/listing.h"

/* Every routine in the listing has at least one instruction, and no instruction has a mark yet. The
 * listing is empty if objdump cannot be run. The caller passes it to listing_free. */
struct listing disassemble(const struct built_case *item);
void listing_free(struct listing *listing);

/* The instruction's line of source without its indent, as a permanent text; or NULL if it cannot be
 * read. The instruction must have a `file`. */
const char *source_line_of(const struct built_case *item, const struct instruction *instruction);

/* Whether the instruction comes from the strategy's own file, and not from a header. */
bool is_in_own_source(const struct built_case *item, const struct instruction *instruction);

#endif
