/* A machine with three registers, and the program that every strategy runs on it. */
#ifndef INTERPRETER_BYTECODE_H
#define INTERPRETER_BYTECODE_H

#include <stdint.h>

enum opcode {
    LOAD,         /* operand = counter */
    JUMP_IF_ZERO, /* if the operand is 0, go `offset` instructions on */
    ADD,          /* total += operand */
    DECREMENT,    /* counter -= 1 */
    JUMP,         /* go `offset` instructions on */
    HALT,         /* the result is the total */
};

struct instruction {
    enum opcode opcode;
    int offset;
};

/* Adds counter + ... + 1 to the total. It is hidden from the optimiser, which would otherwise
 * interpret it while compiling. */
static inline const struct instruction *program(void) {
    static const struct instruction code[] = {
        {LOAD, 0}, {JUMP_IF_ZERO, 4}, {ADD, 0}, {DECREMENT, 0}, {JUMP, -4}, {HALT, 0},
    };
    const struct instruction *start = code;
    __asm__ volatile("" : "+r"(start));
    return start;
}

#endif
