"""The gate on a program's stored thresholds."""

import json
import shutil

import pytest

from support import NEST, brackets, run, small


@pytest.fixture
def compare(recbench, tmp_path):
    def compare_builds(old, new, code, options="", env=None, compiler=None):
        for name, flags, more in ("old", old, {}), ("new", new, {"compiler": compiler} if compiler else {}):
            done = recbench(f"threshold --json --stack 128K {NEST} {options} --",
                            brackets(tmp_path, *flags.split(), **more), env=env if name == "new" else None)
            (tmp_path / name).write_text(done.stdout)
        return recbench("compare old new --all", cwd=tmp_path, code=code).stdout
    return compare_builds


@pytest.mark.parametrize("old, new, code, words", [
    ("-DLIMIT=100", "-DLIMIT=100 -DFRAME=848", 1, "peak stack"),
    ("-DLIMIT=100", "-DLIMIT=100 -DFRAME=64", 0, "0 worse, 0 better"),
    ("-DLIMIT=100", "-DLIMIT=1000", 1, "peak stack"),
    ("", "-DLIMIT=3", 1, "a mistake in the input"),
    ("", "-DLIMIT=100", 0, "Better"),
    ("", "-DLIMIT=100 -DFRAME=400", 1, "more than a depth check needs"),
    ("", "-O0", 1, "threshold on 128 KiB"),
])
def test_a_change_to_a_parser(compare, old, new, code, words):
    assert words in compare(old, new, code)


def test_a_limit_that_is_named_may_still_be_too_low(compare):
    assert "too low" in compare("", "-DLIMIT=3", 1, "--refusal deep")


@pytest.mark.parametrize("flags", ["", "-DLIMIT=100"])
def test_a_larger_environment_changes_nothing(compare, flags):
    assert "0 worse, 0 better" in compare(flags, flags, 0, env={"FILL": "x" * 9000})


@pytest.mark.skipif(not (shutil.which("gcc") and shutil.which("clang")), reason="needs two compilers")
def test_another_compiler_is_gated_on_verdicts_and_depth_limits(compare):
    assert "different compiler" in compare("-DLIMIT=100", "-DLIMIT=100 -DFRAME=848 -O0", 0, compiler="clang")
    assert "no longer stops at its depth limit" in compare("-DLIMIT=100", "", 1, compiler="clang")
    assert "-88.0%" in compare("-DLIMIT=100", "-DLIMIT=12 -DFRAME=400", 1, compiler="clang")


def test_a_depth_limit_is_a_count_for_another_command_too(recbench, tmp_path):
    def check(limit, options="", code=0):
        brackets(tmp_path, f"-DLIMIT={limit}")
        return recbench(f"check saved {options}", cwd=tmp_path, code=code).stdout

    recbench(f"threshold --stack 128K {NEST} --save-baseline saved --", brackets(tmp_path, "-DLIMIT=100"), cwd=tmp_path)
    assert "lowered its depth limit" in check(12, "-- ./brackets", code=1).splitlines()[0]
    raised = check(110)
    assert "raised its depth limit" in raised.splitlines()[0] and "Passed" in raised
    assert "Better" not in raised + check(110, "--all")


# It recurses n deep, and stops once it has used ALLOWED bytes of its stack.
WATCHES_ITS_STACK = """#include <sys/resource.h>
static char *top;
static struct rlimit stack;
__attribute__((noinline)) static long descend(unsigned long n) {
    volatile char room[FRAME];
    room[0] = 1;
    if (top - (char *)room > (long)(ALLOWED)) { fputs("too deep", stderr); _exit(1); }
    return n ? descend(n - 1) + room[0] : 0;
}"""


def watcher(folder, allowed, frame):
    body = "top = (char *)&n; getrlimit(RLIMIT_STACK, &stack); return descend(n) < 0;"
    return small(folder, body, f"-DALLOWED={allowed}", f"-DFRAME={frame}", before=WATCHES_ITS_STACK)


@pytest.mark.parametrize("allowed", ["stack.rlim_cur / 8", "60000"])
def test_a_limit_on_bytes_may_move_with_the_frames_of_another_command(recbench, tmp_path, allowed):
    recbench("threshold --stack 128K --save-baseline saved --", watcher(tmp_path, allowed, 64), "{n}", cwd=tmp_path)
    said = recbench("check saved --", watcher(tmp_path, allowed, 128), "{n}", cwd=tmp_path).stdout
    assert said.startswith("Worse, but not gated")


@pytest.mark.parametrize("hard_limit", [128 << 10, 256 << 10])
@pytest.mark.parametrize("allowed, kind", [("stack.rlim_cur / 2", "follows-stack"), ("80000", "fixed")])
def test_the_kind_of_a_limit_is_found_even_if_no_larger_stack_is_allowed(recbench, tmp_path, hard_limit, allowed, kind):
    command = recbench.command("threshold --json --stack 128K --up-to 5000 --", watcher(tmp_path, allowed, 64), "{n}")
    (record,) = json.loads(run("prlimit", f"--stack={hard_limit}", *command).stdout)["results"]
    assert record["limit_kind"] == kind


def test_a_boundary_that_moves_is_not_gated(compare, recbench, tmp_path):
    compare("", "-DFRAME=400", 1)
    document = json.loads((tmp_path / "old").read_text())
    document["results"][0].update(status="irregular", varies=True)
    (tmp_path / "old").write_text(json.dumps(document))
    recbench("compare old new", cwd=tmp_path)
