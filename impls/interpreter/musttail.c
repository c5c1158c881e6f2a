/* This is `tail-call` with an attribute that makes the compiler either emit a jump or report an
 * error. The stack is constant, even at -O0. It needs clang 13 or gcc 15. */
#include "bytecode.h"
#include "impl.h"

#if __has_attribute(musttail)

typedef const struct instruction *code;
typedef uint64_t word;
typedef word handler(code at, word total, word counter, word operand);

static handler load, jump_if_zero, add, decrement, jump, halt;
static handler *const handlers[] = {load, jump_if_zero, add, decrement, jump, halt};

static word load(code at, word total, word counter, word operand) {
    operand = counter;
    at++;
    __attribute__((musttail)) return handlers[at->opcode](at, total, counter, operand);
}

static word jump_if_zero(code at, word total, word counter, word operand) {
    at += operand == 0 ? at->offset : 1;
    __attribute__((musttail)) return handlers[at->opcode](at, total, counter, operand);
}

static word add(code at, word total, word counter, word operand) {
    total += operand;
    at++;
    __attribute__((musttail)) return handlers[at->opcode](at, total, counter, operand);
}

static word decrement(code at, word total, word counter, word operand) {
    counter--;
    at++;
    __attribute__((musttail)) return handlers[at->opcode](at, total, counter, operand);
}

static word jump(code at, word total, word counter, word operand) {
    at += at->offset;
    __attribute__((musttail)) return handlers[at->opcode](at, total, counter, operand);
}

static word halt(code at, word total, word counter, word operand) {
    (void)at, (void)counter, (void)operand;
    return total;
}

static void run(mpz_t result, unsigned long n) {
    code start = program();
    mpz_set_ui(result, handlers[start->opcode](start, 0, n, 0));
}

IMPLEMENTATION(.run = run, .summary = "A tail call that the compiler must honour",
               .algorithm = "5n instructions", .stack = STACK_CONSTANT, .order = 4);

#else
IMPLEMENTATION(.unavailable = "this compiler lacks the musttail attribute", .order = 4);
#endif
