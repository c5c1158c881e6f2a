/* All that differs between x86-64 and aarch64. Each architecture defines the same names:
 *
 *   STACK_POINTER_IN_CONTEXT          the stack pointer in a signal handler's ucontext_t
 *   STACK_POINTER_IN_REGISTERS        the stack pointer in the registers that ptrace reads
 *   FIRST_ARGUMENT_IN_REGISTERS       a system call's first argument in those registers
 *   RESULT_REPLACES_FIRST_ARGUMENT    whether a system call's result overwrites that register
 *   DWARF_STACK_POINTER               the number that DWARF gives to the stack pointer
 *   SYSCALL_ARCHITECTURE              how a seccomp filter recognises a native system call
 *   STACK_START_SPREAD                how far below its highest start a main stack may start
 *   CLONE_TLS_ARGUMENT                which argument of clone, from 0, is the thread pointer
 *   DESCRIPTOR_OFFSET                 how far below the thread pointer libc's descriptor starts
 *   CODE_ADDRESS_IN                   the address in a return address that is stored on a stack
 *   FRAME_STARTS_WITH_RETURN_ADDRESS  whether a call itself pushes the return address
 *   LONGEST_CALL_BYTES                the length of the longest call instruction
 *   arch_ends_with_call               whether these bytes may end with a call instruction
 *   JUMP_START_BYTES                  how much of an instruction tells whether it is a jump
 *   arch_starts_with_jump             whether these bytes surely start a jump, and not a call
 *   INSTRUCTION_ALIGNMENT             every instruction's address is a multiple of this
 *   DIRECT_BRANCH_BYTES               the length of a call or jump that holds a far target
 *   arch_is_direct_branch             whether these bytes are such a call or jump
 *   arch_branch_distance              how far its target lies beyond its own address
 *   PLAIN_CPU_TUNABLES                a variable that makes glibc use its most basic routines
 */
#ifndef RECBENCH_BASE_ARCH_H
#define RECBENCH_BASE_ARCH_H

#include <linux/audit.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/user.h>
#include <ucontext.h>

#if defined(__x86_64__) && defined(__LP64__)

#define STACK_POINTER_IN_CONTEXT(context) ((uintptr_t)(context)->uc_mcontext.gregs[REG_RSP])
#define STACK_POINTER_IN_REGISTERS(registers) ((registers).rsp)
enum { DWARF_STACK_POINTER = 7 };
#define SYSCALL_ARCHITECTURE AUDIT_ARCH_X86_64
#define FIRST_ARGUMENT_IN_REGISTERS(registers) ((registers).rdi)
enum { RESULT_REPLACES_FIRST_ARGUMENT = 0 };
#define STACK_START_SPREAD(page_bytes) 8192

enum { CLONE_TLS_ARGUMENT = 4 };
#define DESCRIPTOR_OFFSET(bytes) 0
#define CODE_ADDRESS_IN(word) (word)
enum { FRAME_STARTS_WITH_RETURN_ADDRESS = 1 };

enum { LONGEST_CALL_BYTES = 7 };

static inline bool arch_ends_with_call(const unsigned char code[LONGEST_CALL_BYTES]) {
    /* A direct call is one opcode and an offset of four bytes. */
    enum { DIRECT_OPCODE = 0xE8, DIRECT_CALL_BYTES = 5 };
    if (code[LONGEST_CALL_BYTES - DIRECT_CALL_BYTES] == DIRECT_OPCODE)
        return true;

    /* An indirect call shares its opcode with other instructions, and the middle bits of the next
     * byte tell them apart. Up to five more bytes follow, so the call may start anywhere. */
    enum { INDIRECT_OPCODE = 0xFF, MIDDLE_BITS = 7 << 3, MIDDLE_BITS_OF_CALL = 2 << 3 };
    for (int i = 0; i + 1 < LONGEST_CALL_BYTES; i++)
        if (code[i] == INDIRECT_OPCODE && (code[i + 1] & MIDDLE_BITS) == MIDDLE_BITS_OF_CALL)
            return true;
    return false;
}

enum { JUMP_START_BYTES = 4 };

static inline bool arch_starts_with_jump(const unsigned char code[JUMP_START_BYTES]) {
    /* `notrack` or `bnd` may come first, and then a prefix that selects one of the registers. */
    enum { NOTRACK = 0x3E, BND = 0xF2, HIGH_BITS = 0xF0, HIGH_BITS_OF_REGISTER_PREFIX = 0x40 };
    if (code[0] == NOTRACK || code[0] == BND)
        code++;
    if ((code[0] & HIGH_BITS) == HIGH_BITS_OF_REGISTER_PREFIX)
        code++;

    enum { NEAR_JUMP = 0xE9, SHORT_JUMP = 0xEB, HIGH_BITS_OF_SHORT_BRANCH = 0x70 };
    enum { TWO_BYTE_OPCODE = 0x0F, HIGH_BITS_OF_NEAR_BRANCH = 0x80 };
    enum { INDIRECT_OPCODE = 0xFF, MIDDLE_BITS = 7 << 3, MIDDLE_BITS_OF_JUMP = 4 << 3 };
    if (code[0] == TWO_BYTE_OPCODE)
        return (code[1] & HIGH_BITS) == HIGH_BITS_OF_NEAR_BRANCH;
    if (code[0] == INDIRECT_OPCODE)
        return (code[1] & MIDDLE_BITS) == MIDDLE_BITS_OF_JUMP;
    return code[0] == NEAR_JUMP || code[0] == SHORT_JUMP ||
           (code[0] & HIGH_BITS) == HIGH_BITS_OF_SHORT_BRANCH;
}

enum { INSTRUCTION_ALIGNMENT = 1, DIRECT_BRANCH_BYTES = 5 };

static inline bool arch_is_direct_branch(const unsigned char code[DIRECT_BRANCH_BYTES]) {
    enum { DIRECT_CALL = 0xE8, NEAR_JUMP = 0xE9 };
    return code[0] == DIRECT_CALL || code[0] == NEAR_JUMP;
}

static inline long arch_branch_distance(const unsigned char code[DIRECT_BRANCH_BYTES]) {
    int32_t from_next_instruction;
    memcpy(&from_next_instruction, code + 1, sizeof from_next_instruction);
    return (long)from_next_instruction + DIRECT_BRANCH_BYTES;
}

/* glibc picks its string and maths routines by CPU, and they differ in stack and instructions.
 * Every x86-64 has the SSE2 ones. */
#define PLAIN_CPU_TUNABLES                                                                         \
    "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX,-AVX2,-AVX512F,-AVX512VL,-FMA,-FMA4,-BMI2,-ERMS,-FSRM,"  \
    "-SSSE3,-SSE4_1,-SSE4_2,-AVX_Fast_Unaligned_Load,-Prefer_ERMS,-Prefer_FSRM,"                   \
    "Fast_Unaligned_Load,-Slow_BSF:glibc.cpu.x86_non_temporal_threshold=0x600000"

#elif defined(__aarch64__) && defined(__LP64__)

#define STACK_POINTER_IN_CONTEXT(context) ((uintptr_t)(context)->uc_mcontext.sp)
#define STACK_POINTER_IN_REGISTERS(registers) ((registers).sp)
enum { DWARF_STACK_POINTER = 31 };
#define SYSCALL_ARCHITECTURE AUDIT_ARCH_AARCH64
#define FIRST_ARGUMENT_IN_REGISTERS(registers) ((registers).regs[0])
enum { RESULT_REPLACES_FIRST_ARGUMENT = 1 };
#define STACK_START_SPREAD(page_bytes) (page_bytes)
enum { CLONE_TLS_ARGUMENT = 3 };
#define DESCRIPTOR_OFFSET(bytes) (bytes)
/* Pointer authentication puts a signature above the 48 bits of the address. */
#define CODE_ADDRESS_IN(word) ((word) & ((UINT64_C(1) << 48) - 1))
enum { FRAME_STARTS_WITH_RETURN_ADDRESS = 0 };

enum { LONGEST_CALL_BYTES = 4 };

/* BL is a direct call, and BLR an indirect one. An opcode is in the high bits, which come last. */
static inline bool arch_ends_with_call(const unsigned char code[LONGEST_CALL_BYTES]) {
    enum { BL_TOP_SIX_BITS = 0x25, BLR_TOP_BYTE = 0xD6, BLR_NEXT_BYTE = 0x3F };
    bool is_direct = (code[3] >> 2) == BL_TOP_SIX_BITS;
    bool is_indirect = code[3] == BLR_TOP_BYTE && code[2] == BLR_NEXT_BYTE;
    return is_direct || is_indirect;
}

enum { JUMP_START_BYTES = 4 };

/* B is a direct jump, and BR an indirect one. */
static inline bool arch_starts_with_jump(const unsigned char code[JUMP_START_BYTES]) {
    enum { B_TOP_SIX_BITS = 0x05, BR_TOP_BYTE = 0xD6, BR_NEXT_BYTE = 0x1F };
    bool is_direct = (code[3] >> 2) == B_TOP_SIX_BITS;
    bool is_indirect = code[3] == BR_TOP_BYTE && code[2] == BR_NEXT_BYTE;
    return is_direct || is_indirect;
}

enum { INSTRUCTION_ALIGNMENT = 4, DIRECT_BRANCH_BYTES = 4 };

static inline bool arch_is_direct_branch(const unsigned char code[DIRECT_BRANCH_BYTES]) {
    enum { B_TOP_SIX_BITS = 0x05, BL_TOP_SIX_BITS = 0x25 };
    return (code[3] >> 2) == B_TOP_SIX_BITS || (code[3] >> 2) == BL_TOP_SIX_BITS;
}

/* The bits below the opcode are a signed number of instructions. */
static inline long arch_branch_distance(const unsigned char code[DIRECT_BRANCH_BYTES]) {
    enum { SIGN_BIT = 1 << 25 };
    uint32_t instruction;
    memcpy(&instruction, code, sizeof instruction);
    long steps = (long)(instruction & (SIGN_BIT - 1)) - (long)(instruction & SIGN_BIT);
    return steps * INSTRUCTION_ALIGNMENT;
}

#define PLAIN_CPU_TUNABLES "GLIBC_TUNABLES=glibc.cpu.name=generic"

#else
#error "recbench runs on x86-64 and aarch64"
#endif

/* These two are written in assembly, in benchmark/worker/switch.c. */

/* Calls `callee(argument)` with the stack pointer at `top`, which must be a multiple of 16. */
void arch_call_on_stack(void *top, void (*callee)(void *), void *argument);

/* Stores the stack pointer as it was just before this call, in the `char *` at `where`. The
 * second parameter only lets this function stand in for a strategy's entry. */
void arch_store_stack_pointer(void *where, unsigned long unused);

#endif
