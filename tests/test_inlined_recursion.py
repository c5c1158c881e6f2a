"""The count of recursion in `explore`, on samples so shallow that inlining leaves no function on the stack twice."""

import re
import shutil

import pytest

from support import compiled, write_files

# The input is a depth and its complement, so that no shape can make a deeper one.
MAIN = r"""
#include <stdio.h>
void start(int depth);
int main(void) {
    int depth = getchar();
    start(depth == EOF || depth + getchar() != 255 ? 0 : depth);
    return getchar() != EOF;
}
"""

# gcc inlines `walk` into itself. It calls no other function.
WALK = r"""
static volatile int last;
static void walk(int depth) { if (depth > 0) { walk(depth - 1); last = depth; } }
void start(int depth) { walk(depth); }
"""

RELEASE = r"""
#include <stdlib.h>
struct node { struct node *next; };
void release(struct node *node) { if (node) { release(node->next); free(node); } }
void start(int depth) {
    static struct node *list;
    while (depth-- > 0) {
        struct node *node = malloc(sizeof *node);
        node->next = list;
        list = node;
    }
    release(list);
}
"""

MUTUAL = r"""
#include <stdio.h>
static void even(int depth);
static void odd(int depth) { if (depth > 0) { even(depth - 1); puts("odd"); } }
static void even(int depth) { if (depth > 0) { odd(depth - 1); puts("even"); } }
void start(int depth) { even(depth); }
"""

# These are written as a compiler would leave them. The sample reaches no call of a function to itself.
WRITTEN_OUT = r"""
#include <stdlib.h>
#define KEEP __attribute__((noinline))
#define TWO_COPIES(name) KEEP void name(int n) { \
    if (n > 0) { if (n > 99) abort(); if (n > 1) { if (n > 2) name(n - 2); step(); } step(); last++; } }
static volatile int last;
KEEP void step(void) { last++; }
KEEP void other(void) { last--; }

TWO_COPIES(copied)
KEEP __attribute__((optimize("O2"))) void with_tail_call(int n) {
    if (n > 0) { if (n > 1) { if (n > 2) with_tail_call(n - 2); srand(1); } srand(2); }
}
TWO_COPIES(at_start_up)
TWO_COPIES(msort_with_tmp)
KEEP void for_another_construct(int n) { if (n > 9) for_another_construct(n - 1); if (n) step(); last++; }

TWO_COPIES(held_by_caller)
KEEP void holder(int n) { if (n > 99) abort(); if (n > 2) held_by_caller(n - 2); if (n) step(); }
TWO_COPIES(only_called)
KEEP void not_copied(int n) { if (n > 1) not_copied(n - 1); other(); last++; }
KEEP void no_holder(int n) { if (n > 2) only_called(n); if (n > 3) not_copied(n); if (n) other(); }
KEEP void calls_nothing(int n) { if (n > 1) calls_nothing(n - 1); last++; }
KEEP void may_hold(int n) { if (n > 2) calls_nothing(n - 2); if (n) last++; }

KEEP void holds_caller(int n) { other(); if (n > 9) holds_caller(n - 1); else step(); last++; }
KEEP void held_by_callee(int n) { if (n) holds_caller(n); else step(); }
KEEP void table(int n);
KEEP void array(int n) { if (n > 9) table(n - 1); if (n > 9) array(n - 1); if (n) last++; }
KEEP void table(int n) { array(n); if (n > 9) table(n - 1); last++; }

void start(int depth) {
    table(depth);
    held_by_callee(depth);
    copied(depth);
    with_tail_call(depth);
    at_start_up(2);
    msort_with_tmp(depth);
    for_another_construct(depth);
    holder(depth);
    no_holder(depth);
    may_hold(depth);
}
"""

# It reads two letters at each level, and stops at its depth limit.
LIMITED = r"""
#include <stdio.h>
#include <stdlib.h>
static volatile int last;
static char text[1 << 20];
__attribute__((noinline)) void letters(int at) {
    if (text[at] == 'x') { if (text[at + 1] == 'x') { if (at > 100) exit(1); letters(at + 2); } last++; }
}
int main(void) { fread(text, 1, sizeof text - 1, stdin); letters(0); }
"""

EXPLORE = "explore --stack 128K --up-to 2000 --expect safe"


def built(folder, source, *flags):
    if not shutil.which("gcc"):
        pytest.skip("gcc is not installed")
    write_files(folder, {"main.c": MAIN})
    (folder / "sample").write_bytes(bytes([2, 253]))
    return compiled(folder, "program.c", source, "main.c", *flags, compiler="gcc")


@pytest.mark.parametrize("source, flags, name", [
    (WALK, ["-s"], r"program\+0x[0-9a-f]+"),
    (RELEASE, ["-g0", "-fno-asynchronous-unwind-tables"], "release"),
    (WALK, ["-s", "-g0", "-fno-asynchronous-unwind-tables"], r"program\+0x[0-9a-f]+"),
    (MUTUAL, ["-O3", "-flto"], "even|odd"),
], ids=["stripped", "with symbols alone", "with no list of functions", "mutual"])
def test_a_recursion_that_gcc_inlined_is_untested_until_it_is_bounded(recbench, tmp_path, source, flags, name):
    program = built(tmp_path, source, *flags)
    text = recbench(f"{EXPLORE} sample --", program, cwd=tmp_path, code=1).stdout
    assert "no function recursed" in text and "a sample that goes deeper may help" in text
    function = re.search(f"untested recursion +({name})$", text, re.M)[1]
    recbench(f"{EXPLORE} --bounded {function} sample --", program, cwd=tmp_path)


def test_a_program_with_no_section_headers_is_not_called_safe(recbench, tmp_path):
    program = built(tmp_path, WALK)
    elf = bytearray(program.read_bytes())
    # These fields of the ELF header are the table's offset, its length, and the index of its names.
    elf[0x28:0x30], elf[0x3C:0x40] = bytes(8), bytes(4)
    program.write_bytes(elf)
    done = recbench(f"{EXPLORE} sample --", program, cwd=tmp_path, code=1)
    assert "program has no section headers" in done.stdout + done.stderr


def test_only_code_that_may_be_a_copy_and_that_the_sample_ran_is_doubted(recbench, tmp_path):
    program = built(tmp_path, WRITTEN_OUT, "-O0")
    records = recbench.records(f"{EXPLORE} --runs 1 sample --", program, cwd=tmp_path, code=1)
    functions = {frame["function"] for record in records for frame in record["cycle"]}
    assert functions == {"copied", "with_tail_call", "held_by_caller", "calls_nothing", "holds_caller", "array"}


def test_a_shape_that_deepens_an_inlined_recursion_accounts_for_it(recbench, tmp_path):
    write_files(tmp_path, {"sample": "x"})
    program = compiled(tmp_path, "limited.c", LIMITED, "-O0")
    text = recbench(f"{EXPLORE} sample --", program, cwd=tmp_path).stdout
    assert "Inlining may hide the recursion of 1 function (letters), and shapes deepened that function." in text
