/* Each instruction ends with a jump of its own to the next one's label, which the CPU can predict
 * apart from the others. The stack is constant. Labels as values are an extension of gcc and clang.
 */
#include "bytecode.h"
#include "impl.h"

static uint64_t interpret(const struct instruction *at, uint64_t total, uint64_t counter,
                          uint64_t operand) {
    static const void *const labels[] = {&&load,      &&jump_if_zero, &&add,
                                         &&decrement, &&jump,         &&halt};
    goto *labels[at->opcode];
load:
    operand = counter;
    at++;
    goto *labels[at->opcode];
jump_if_zero:
    at += operand == 0 ? at->offset : 1;
    goto *labels[at->opcode];
add:
    total += operand;
    at++;
    goto *labels[at->opcode];
decrement:
    counter--;
    at++;
    goto *labels[at->opcode];
jump:
    at += at->offset;
    goto *labels[at->opcode];
halt:
    return total;
}

static void run(mpz_t result, unsigned long n) {
    mpz_set_ui(result, interpret(program(), 0, n, 0));
}

IMPLEMENTATION(.run = run, .summary = "Each instruction jumps to the next one's label",
               .algorithm = "5n instructions", .stack = STACK_CONSTANT, .order = 2);
