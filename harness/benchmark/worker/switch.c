/* Defines the two functions of base/arch.h that cannot be written in C.
 *
 * The .cfi directives describe the frame to an unwinder. With them a debugger, or a C++ exception,
 * finds its way from the new stack back to the old one. */
#include "base/arch.h"

/* Defines a global function whose body is the given assembly. */
/* clang-format off */
#define ASSEMBLY_FUNCTION(name, body)           \
    __asm__(".pushsection .text\n"              \
            ".balign 16\n"                      \
            ".globl " #name "\n"                \
            ".type " #name ", %function\n"      \
            #name ":\n"                         \
            ".cfi_startproc\n"                  \
            body                                \
            ".cfi_endproc\n"                    \
            ".size " #name ", . - " #name "\n"  \
            ".popsection")
/* clang-format on */

#ifdef __x86_64__

/* The arguments are `top` in rdi, `callee` in rsi and `argument` in rdx. */
ASSEMBLY_FUNCTION(arch_call_on_stack,
                  /* Keep the old stack pointer in rbp, which the callee preserves. */
                  "push %rbp\n"
                  ".cfi_def_cfa_offset 16\n"
                  ".cfi_offset %rbp, -16\n"
                  "mov %rsp, %rbp\n"
                  ".cfi_def_cfa_register %rbp\n"
                  /* Move to the new stack, and make the call. */
                  "mov %rdi, %rsp\n"
                  "mov %rdx, %rdi\n"
                  "call *%rsi\n"
                  /* Move back to the old stack. */
                  "leave\n"
                  ".cfi_def_cfa %rsp, 8\n"
                  "ret\n");

/* The argument `where` is in rdi. */
ASSEMBLY_FUNCTION(arch_store_stack_pointer,
                  /* Mark a valid target for a call through a pointer. */
                  "endbr64\n"
                  /* The call has pushed a return address of 8 bytes. */
                  "lea 8(%rsp), %rax\n"
                  "mov %rax, (%rdi)\n"
                  "ret\n");

#else /* aarch64 */

/* The arguments are `top` in x0, `callee` in x1 and `argument` in x2. */
ASSEMBLY_FUNCTION(arch_call_on_stack,
                  /* Keep the old stack pointer in x29, which the callee preserves. */
                  "stp x29, x30, [sp, -16]!\n"
                  ".cfi_def_cfa_offset 16\n"
                  ".cfi_offset x29, -16\n"
                  ".cfi_offset x30, -8\n"
                  "mov x29, sp\n"
                  ".cfi_def_cfa_register x29\n"
                  /* Move to the new stack, and make the call. */
                  "mov sp, x0\n"
                  "mov x0, x2\n"
                  "blr x1\n"
                  /* Move back to the old stack. */
                  "mov sp, x29\n"
                  "ldp x29, x30, [sp], 16\n"
                  ".cfi_def_cfa sp, 0\n"
                  ".cfi_restore x29\n"
                  ".cfi_restore x30\n"
                  "ret\n");

/* The argument `where` is in x0. */
ASSEMBLY_FUNCTION(arch_store_stack_pointer,
                  /* This is `bti c`, which marks a valid target for a call through a pointer. */
                  "hint 34\n"
                  "mov x1, sp\n"
                  "str x1, [x0]\n"
                  "ret\n");

#endif
