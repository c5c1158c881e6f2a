/* All that differs between x86-64 and aarch64. */
#ifndef RECBENCH_BASE_ARCH_H
#define RECBENCH_BASE_ARCH_H

#include <linux/audit.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/user.h>
#include <ucontext.h>

#if defined(__x86_64__) && defined(__LP64__)

#define STACK_POINTER_IN_CONTEXT(context) ((uintptr_t)(context)->uc_mcontext.gregs[REG_RSP])
#define STACK_POINTER_IN_REGISTERS(registers) ((registers).rsp)
enum { DWARF_STACK_POINTER = 7 };
#define SYSCALL_ARCHITECTURE AUDIT_ARCH_X86_64
#define FIRST_ARGUMENT_IN_REGISTERS(registers) ((registers).rdi)
enum { RESULT_REPLACES_FIRST_ARGUMENT = 0 };
/* How much lower than its highest start the kernel may start a main stack. */
#define STACK_START_SPREAD(page_bytes) 8192

/* Which argument of clone is the thread pointer, and how far below that libc's descriptor starts.
 */
enum { CLONE_TLS_ARGUMENT = 4 };
#define DESCRIPTOR_OFFSET(bytes) 0
#define CODE_ADDRESS_IN(word) (word)
enum { FRAME_STARTS_WITH_RETURN_ADDRESS = 1 };

/* A direct call is E8 and an offset. An indirect one is FF, a byte whose middle bits are 2, and up
 * to five more. */
enum { LONGEST_CALL_BYTES = 7 };
static inline bool arch_ends_with_call(const unsigned char code[LONGEST_CALL_BYTES]) {
    bool found = code[LONGEST_CALL_BYTES - 5] == 0xE8;
    for (int i = 0; i + 1 < LONGEST_CALL_BYTES; i++)
        found |= code[i] == 0xFF && (code[i + 1] >> 3 & 7) == 2;
    return found;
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
/* Without the signature that pointer authentication adds. */
#define CODE_ADDRESS_IN(word) ((word) & ((UINT64_C(1) << 48) - 1))
enum { FRAME_STARTS_WITH_RETURN_ADDRESS = 0 };

/* BL or BLR. */
enum { LONGEST_CALL_BYTES = 4 };
static inline bool arch_ends_with_call(const unsigned char code[LONGEST_CALL_BYTES]) {
    return code[3] >> 2 == 0x25 || (code[3] == 0xD6 && code[2] == 0x3F);
}

#define PLAIN_CPU_TUNABLES "GLIBC_TUNABLES=glibc.cpu.name=generic"

#else
#error "recbench runs on x86-64 and aarch64"
#endif

/* Calls `callee(argument)` with the stack pointer at `top`, which must be a multiple of 16. */
void arch_call_on_stack(void *top, void (*callee)(void *), void *argument);

/* Stores the stack pointer as it was just before this call, in the `char *` at `where`. */
void arch_store_stack_pointer(void *where, unsigned long unused);

#endif
