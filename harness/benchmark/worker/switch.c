/* The two functions of base/arch.h that C cannot express. The CFI lets an unwinder, or a C++
 * exception, find its way back to the first stack. */
#include "base/arch.h"

#define FUNCTION(name, body)                                                                       \
    __asm__(".pushsection .text\n.balign 16\n.globl " #name "\n.type " #name ", %function\n" #name \
            ":\n.cfi_startproc\n" body ".cfi_endproc\n.size " #name ", . - " #name                 \
            "\n.popsection")

#ifdef __x86_64__

FUNCTION(arch_call_on_stack, "push %rbp\n"
                             ".cfi_def_cfa_offset 16\n"
                             ".cfi_offset %rbp, -16\n"
                             "mov %rsp, %rbp\n"
                             ".cfi_def_cfa_register %rbp\n"
                             "mov %rdi, %rsp\n"
                             "mov %rdx, %rdi\n"
                             "call *%rsi\n"
                             "leave\n"
                             ".cfi_def_cfa %rsp, 8\n"
                             "ret\n");

FUNCTION(arch_store_stack_pointer, "endbr64\n"
                                   "lea 8(%rsp), %rax\n"
                                   "mov %rax, (%rdi)\n"
                                   "ret\n");

#else

FUNCTION(arch_call_on_stack, "stp x29, x30, [sp, -16]!\n"
                             ".cfi_def_cfa_offset 16\n"
                             ".cfi_offset x29, -16\n"
                             ".cfi_offset x30, -8\n"
                             "mov x29, sp\n"
                             ".cfi_def_cfa_register x29\n"
                             "mov sp, x0\n"
                             "mov x0, x2\n"
                             "blr x1\n"
                             "mov sp, x29\n"
                             "ldp x29, x30, [sp], 16\n"
                             ".cfi_def_cfa sp, 0\n"
                             ".cfi_restore x29\n"
                             ".cfi_restore x30\n"
                             "ret\n");

FUNCTION(arch_store_stack_pointer, "hint 34\n" /* bti c */
                                   "mov x1, sp\n"
                                   "str x1, [x0]\n"
                                   "ret\n");

#endif
