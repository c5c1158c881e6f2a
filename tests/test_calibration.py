"""The instrument against things whose size is known without it."""

import re
import resource
import shutil

import pytest

from support import IDENTITY, identity_spec, run, strategy, with_impls, write_files

pytestmark = pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc's -fstack-usage")

FLAGS = ["-O2", "-fno-optimize-sibling-calls", "-fno-stack-clash-protection"]
SIZES = [64, 1000, 4096, 65_536, 2**20]
FRAMES = {
    "full": "char frame[{size}]; memset(frame, 0, {size});",
    "far": "char frame[{size}]; frame[0] = 0;",
    "alloca": "static volatile size_t size = {size}; char *frame = alloca(size); frame[0] = 0;",
}


def recursion(kind, size):
    return f"""#include <alloca.h>
#include <string.h>
__attribute__((noinline, noipa)) static unsigned long descend(unsigned long n) {{
    {FRAMES[kind].format(size=size)}
    __asm__ volatile("" :: "r"(frame) : "memory");
    unsigned long depth = n ? descend(n - 1) + 1 : 0;
    __asm__ volatile("" :: "r"(frame) : "memory");
    return depth;
}}
"""


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    files = {f"f/{kind}-{size}.c": strategy("mpz_set_ui(result, descend(n));",
                                            recursion(kind, size))
             for kind in FRAMES for size in SIZES}
    files |= {
        "f/spec.c": identity_spec(), "f/function.mk": f"FLAGS = {' '.join(FLAGS)}",
        "empty/spec.c": '#include "impl.h"\nFUNCTION(.summary = "nothing");',
        "empty/empty.c": strategy("(void)result; (void)n;"),
        "heap/spec.c": identity_spec(),
        "heap/none.c": strategy(IDENTITY),
        "heap/known.c": strategy(IDENTITY + """
            void *volatile a = malloc(n), *volatile b = calloc(n, 2), *c;
            a = realloc(a, 3 * n);
            free(b);
            if (posix_memalign(&c, 4096, n) != 0 || (size_t)c % 4096) abort();
            char *volatile name = "abc", *volatile copy = strdup(name);
            free(copy); free(c); free(a);"""),
        "heap/family.c": strategy(IDENTITY + """
            char *blocks[] = {valloc(n), pvalloc(1), memalign(64, n), aligned_alloc(64, 64),
                              reallocarray(NULL, n, 2)};
            for (int i = 0; i < 5; i++) memset(blocks[i], 1, malloc_usable_size(blocks[i]));
            __asm__ volatile("" :: "r"(blocks) : "memory");
            for (int i = 0; i < 5; i++) free(blocks[i]);
            void *volatile again = malloc(n);
            free(again);""", "#include <malloc.h>"),
    }
    return with_impls(tmp_path_factory.mktemp("calibration"), files)


def standalone(folder, kind, size):
    """The same recursion with no harness."""
    write_files(folder, {"main.c": recursion(kind, size) + """
        #include <stdlib.h>
        int main(int argc, char **argv) { return descend(atol(argv[1])) != atol(argv[1]); }"""})
    run("gcc", *FLAGS, "-fstack-usage", "-c", "main.c", cwd=folder)
    run("gcc", "main.o", "-Wl,-z,now", "-o", "program", cwd=folder)
    usage = int(re.search(r":descend\s+(\d+)", (folder / "main.su").read_text())[1])
    return folder / "program", usage


@pytest.mark.parametrize("kind", FRAMES)
@pytest.mark.parametrize("size", SIZES)
def test_known_frames(program, tmp_path, kind, size):
    _, usage = standalone(tmp_path, kind, size)
    measured = program.one(f"growth f -s {kind}-{size}")
    assert measured["growth"] == "linear"
    # For alloca, gcc reports only the fixed part of the frame.
    expected = usage + size if kind == "alloca" else usage
    assert measured["bytes_per_level"] == pytest.approx(expected, rel=0.01)

    found = program.one(f"threshold f -s {kind}-{size}")
    assert found["status"] == "exact"
    peak = program.one(f"stack f {found['completes_at']} -s {kind}-{size}")["peak_stack_bytes"]
    assert peak <= 8 * 2**20 - found["reserve_bytes"] < peak + measured["bytes_per_level"]
    assert peak == pytest.approx((found["completes_at"] + 1) * measured["bytes_per_level"], abs=256)
    program(f"eval f {found['overflows_at']} -s {kind}-{size}", code=3)


def test_an_empty_function_measures_its_return_address(program):
    record = program.one("stack empty 1")
    assert 0 < record["peak_stack_bytes"] <= 32
    assert record["peak_heap_bytes"] == record["allocations"] == 0


def test_known_allocations(program):
    records = program.by_strategy("stack heap 1000")
    assert records["known"]["peak_heap_bytes"] - records["none"]["peak_heap_bytes"] == 5000
    assert records["known"]["allocations"] - records["none"]["allocations"] == 5
    assert records["family"]["allocations"] - records["none"]["allocations"] == 6
    assert (records["family"]["peak_heap_bytes"] - records["none"]["peak_heap_bytes"]
            == 4000 + 64 + resource.getpagesize())
    assert program.one("growth heap -s family")["growth"] == "constant"


def test_peak_stack_agrees_with_massif(program, tmp_path):
    path, _ = standalone(tmp_path, "full", 1000)
    run("valgrind", "--tool=massif", "--stacks=yes", "--peak-inaccuracy=0",
        f"--massif-out-file={tmp_path}/massif", path, 4000)
    peak = max(map(int, re.findall(r"mem_stacks_B=(\d+)", (tmp_path / "massif").read_text())))
    assert program.one("stack f 4000 -s full-1000")["peak_stack_bytes"] == pytest.approx(peak, 0.01)
