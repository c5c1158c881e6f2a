/* Reads a case's machine code with objdump, from the object that its worker was linked from. */
#ifndef RECBENCH_BENCHMARK_DISASSEMBLY_H
#define RECBENCH_BENCHMARK_DISASSEMBLY_H

#include "benchmark/catalog.h"
#include "benchmark/listing.h"

/* No instruction has a mark yet. It is empty if objdump cannot be run. */
struct listing disassemble(const struct built_case *item);
void listing_free(struct listing *listing);

/* That instruction's line of source, without its indent; or NULL if the file cannot be read. */
const char *source_line_of(const struct built_case *item, const struct instruction *instruction);

/* Whether it comes from the strategy's file, and not from a header. */
bool is_in_own_source(const struct built_case *item, const struct instruction *instruction);

#endif
