/* This is `tail-call`, but each instruction returns its tail call as a thunk, and the loop in
 * trampoline.h makes that call. The stack is constant under any compiler, and the machine's
 * registers now live in memory. */
#include "trampoline.h"
#include "bytecode.h"
#include "impl.h"

struct arguments {
    const struct instruction *at;
    uint64_t total, counter, operand;
};

typedef struct thunk handler(void *captured);

static handler load, jump_if_zero, add, decrement, jump, halt;
static handler *const handlers[] = {load, jump_if_zero, add, decrement, jump, halt};

static struct thunk load(void *captured) {
    struct arguments *call = captured;
    call->operand = call->counter;
    call->at++;
    return (struct thunk){handlers[call->at->opcode], call};
}

static struct thunk jump_if_zero(void *captured) {
    struct arguments *call = captured;
    call->at += call->operand == 0 ? call->at->offset : 1;
    return (struct thunk){handlers[call->at->opcode], call};
}

static struct thunk add(void *captured) {
    struct arguments *call = captured;
    call->total += call->operand;
    call->at++;
    return (struct thunk){handlers[call->at->opcode], call};
}

static struct thunk decrement(void *captured) {
    struct arguments *call = captured;
    call->counter--;
    call->at++;
    return (struct thunk){handlers[call->at->opcode], call};
}

static struct thunk jump(void *captured) {
    struct arguments *call = captured;
    call->at += call->at->offset;
    return (struct thunk){handlers[call->at->opcode], call};
}

static struct thunk halt(void *captured) {
    (void)captured;
    return DONE;
}

static void run(mpz_t result, unsigned long n) {
    struct arguments call = {program(), 0, n, 0};
    trampoline((struct thunk){handlers[call.at->opcode], &call});
    mpz_set_ui(result, call.total);
}

IMPLEMENTATION(.run = run, .summary = "Returns its tail call, and one loop makes those calls",
               .algorithm = "5n instructions", .stack = STACK_CONSTANT, .order = 5);
