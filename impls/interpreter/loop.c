/* This is a loop around a switch, so the stack is constant. One indirect jump serves every
 * instruction. The other strategies are timed against it. */
#include "bytecode.h"
#include "impl.h"

static uint64_t interpret(const struct instruction *at, uint64_t total, uint64_t counter,
                          uint64_t operand) {
    for (;;) {
        switch (at->opcode) {
        case LOAD:
            operand = counter;
            at++;
            break;
        case JUMP_IF_ZERO:
            at += operand == 0 ? at->offset : 1;
            break;
        case ADD:
            total += operand;
            at++;
            break;
        case DECREMENT:
            counter--;
            at++;
            break;
        case JUMP:
            at += at->offset;
            break;
        case HALT:
            return total;
        }
    }
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, interpret(program(), 0, n, 0));
}

IMPLEMENTATION(.run = run, .summary = "A loop around a switch", .algorithm = "5n instructions",
               .stack = STACK_CONSTANT, .order = 1);
