/* Each instruction is a function that ends by calling the next one's, with the machine's registers
 * as arguments. The stack is constant where the compiler turns those calls into jumps. Where it
 * does not, every instruction that is run keeps a frame. */
#include "bytecode.h"
#include "impl.h"

typedef const struct instruction *code;
typedef uint64_t word;
typedef word handler(code at, word total, word counter, word operand);

static handler load, jump_if_zero, add, decrement, jump, halt;
static handler *const handlers[] = {load, jump_if_zero, add, decrement, jump, halt};

static word load(code at, word total, word counter, word operand) {
    operand = counter;
    at++;
    return handlers[at->opcode](at, total, counter, operand);
}

static word jump_if_zero(code at, word total, word counter, word operand) {
    at += operand == 0 ? at->offset : 1;
    return handlers[at->opcode](at, total, counter, operand);
}

static word add(code at, word total, word counter, word operand) {
    total += operand;
    at++;
    return handlers[at->opcode](at, total, counter, operand);
}

static word decrement(code at, word total, word counter, word operand) {
    counter--;
    at++;
    return handlers[at->opcode](at, total, counter, operand);
}

static word jump(code at, word total, word counter, word operand) {
    at += at->offset;
    return handlers[at->opcode](at, total, counter, operand);
}

static word halt(code at, word total, word counter, word operand) {
    (void)at, (void)counter, (void)operand;
    return total;
}

static void run(mpz_t result, unsigned long n) {
    code start = program();
    mpz_set_ui(result, handlers[start->opcode](start, 0, n, 0));
}

IMPLEMENTATION(.run = run, .summary = "Each instruction's function calls the next one's",
               .algorithm = "5n instructions", .stack = STACK_CONSTANT_IF_OPTIMISED, .order = 3);
