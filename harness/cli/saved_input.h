/* --save: an input that overflows a program, and the command that shows it. */
#ifndef RECBENCH_SAVED_INPUT_H
#define RECBENCH_SAVED_INPUT_H

#include "cli/options.h"
#include "measure/logbook.h"
#include "model/record.h"

struct saved_input {
    unsigned long n;    /* NONE if nothing was saved */
    size_t stack_bytes; /* the smallest that overflowed, or 0 */
};

/* Fails now if there is no input to save, or if the file exists or could not be written. */
void require_place_to_save(const struct options *options);

/* `thresholds` are by ascending stack. */
struct saved_input save_overflowing_input(const struct options *options, struct logbook *book,
                                          struct records thresholds);

void show_saved_input(const struct options *options, struct saved_input saved, FILE *stream);

#endif
