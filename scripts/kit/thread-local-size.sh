#!/bin/sh
# Usage: thread-local-size.sh OBJECT
# Prints assembly that defines spec_thread_local_bytes as the size of the object's thread-local data.
# harness/benchmark/worker/thread_stack.c says what that is for.
set -eu

bytes=$(size -A "$1" | awk '/^\.t(data|bss)/ { sum += $2 } END { print sum + 0 }')
cat <<END
.section .rodata
.balign 8
.globl spec_thread_local_bytes
spec_thread_local_bytes: .quad $bytes
END
