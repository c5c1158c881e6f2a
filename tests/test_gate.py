"""`make check` on a scratch copy of the project, with regressions planted in it."""

import re
import shutil

import pytest

from support import FORMAT_1, O2, commit_all, git, make, run, warm_project

KEPT = {"spec.c", "naive.c", "accumulator.c", "explicit-stack.c", "loop.c"}
DEPTH_LIMIT = "if (n > 500) { turned_back(); return; }"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = warm_project(tmp_path_factory.mktemp("gate") / "project")
    for path in folder.glob("impls/*/*.*"):
        if path.parent.name != "sum" or path.name not in KEPT:
            path.unlink()
    edit(folder / "impls/sum/spec.c", ".range = 10000000", ".range = 1000000")
    edit(folder / "impls/sum/spec.c", ", 100000, 500000, 1000000}", "}")
    shutil.copy(folder / "impls/sum/explicit-stack.c", folder / "impls/sum/second-stack.c")
    shutil.copy(folder / "impls/sum/naive.c", folder / "impls/sum/limited.c")
    edit(folder / "impls/sum/limited.c", "sum(result, n);", f"{DEPTH_LIMIT} sum(result, n);")
    make("baseline", f"BUILDS={O2}", cwd=folder)
    commit_all(folder)
    return folder


@pytest.fixture
def project(original):
    yield original
    git(original, "reset", "-q", "--hard")


def check(folder, *more, code=0, **options):
    return make("check", f"BUILDS={O2}", *more, cwd=folder, code=code, **options)


def edit(path, before, after):
    assert before in path.read_text()
    path.write_text(path.read_text().replace(before, after, 1))


def lose_the_tail_call(folder):
    edit(folder / "impls/sum/accumulator.c", "sum(total, n - 1);",
         "sum(total, n - 1); mpz_abs(total, total);")


def test_an_unchanged_tree_passes_and_its_baseline_is_reproduced(project):
    assert "0 worse, 0 better and 0 new" in check(project).stdout
    assert "## recbench passed" in (project / "build/check/comparison.md").read_text()
    make("baseline", f"BUILDS={O2}", cwd=project)
    assert git(project, "status", "--porcelain") == ""


def test_a_clone_elsewhere_in_another_environment_passes(project, tmp_path):
    git(tmp_path, "clone", "-q", project, "a clone")
    environment = {"LC_ALL": "C", "TZ": "Asia/Tokyo", "MALLOC_PERTURB_": "9", "FILL": "x" * 9999,
                   "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-ERMS"}
    done = check(tmp_path / "a clone", "TOLERANCE=0", env=environment)
    assert "0 worse, 0 better" in done.stdout and "BASE=" not in done.stdout


def only_finding(output):
    """Returns the first line of a failure that has one finding, and the lines below it."""
    lines = output.splitlines()
    assert len(lines) <= 15 and lines[-1].startswith("Failed: 1 finding, "), output
    return lines[0], "\n".join(lines[1:])


# Each names a strategy, an edit to its file, the cause, and a part of the lines below the cause.
REGRESSIONS = {
    "tail call": ("accumulator", "sum(total, n - 1);", "mpz_t own; mpz_init(own); sum(total, n - 1); mpz_clear(own);",
                  "lost its tail call", r"was constant, and now grows by \d+ B per level\. It overflows 8 MiB at"),
    "frame": ("naive", "if (n == 0) {", 'char more[64]; __asm__("" :: "m"(more), "r"(more)); if (n == 0) {',
              "has a larger frame", r"grows by [\d.]+ B per level, up from"),
    "limit removed": ("limited", DEPTH_LIMIT, "", "lost its depth limit", "It refused from n = 501"),
    "limit lowered": ("limited", "500", "200", "lowered its depth limit", "from n = 201, and did from 501"),
    "limit raised": ("limited", "500", "900", "raised its depth limit", "from n = 901, and did from 501"),
    "instructions": ("loop", "n--)", 'n--, ({ __asm__ volatile("nop; nop"); }))',
                     "runs more instructions", r"instructions rose from .* by [3-7](\.\d)?%"),
    "value": ("loop", "mpz_set_ui(result, 0)", "mpz_set_ui(result, 1)",
              "gives a wrong value", r"got \d+, but the reference gives \d+"),
    "crash": ("loop", "sum(result, n);", "if (n == 100) *(volatile int *)8 = 0; sum(result, n);",
              "crashes", "At n = 100"),
}


@pytest.mark.parametrize("strategy, before, after, cause, details", REGRESSIONS.values(), ids=REGRESSIONS)
def test_a_planted_regression_is_one_finding_that_names_its_file_and_cause(
        project, strategy, before, after, cause, details):
    edit(project / f"impls/sum/{strategy}.c", before, after)
    first, rest = only_finding(check(project, f"OPTIONS=-s {strategy}", code=2).stdout)
    assert first == f"impls/sum/{strategy}.c {cause} at {O2}."
    assert re.search(details, rest) and "Better" not in rest
    command = re.search("To see it: (.*)", rest)[1]
    assert run(*f"build/{command}".split(), cwd=project, code=None).returncode in (0, 1)


def test_a_change_to_shared_code_is_one_finding_even_beside_a_harmless_edit(project):
    edit(project / "impls/heap-stack.h", "stack->used + frame_size >", "4 * stack->used + frame_size >")
    edit(project / "impls/sum/explicit-stack.c", "/* ", "/* A remark. ")
    first, rest = only_finding(check(project, "OPTIONS=-s explicit-stack,second-stack,loop", code=2).stdout)
    assert first == f"impls/heap-stack.h uses more heap at {O2}."
    assert "It affects sum explicit-stack and sum second-stack." in rest
    assert "impls/sum/explicit-stack.c changed too" in rest


def test_a_deleted_strategy_fails(project):
    (project / "impls/sum/naive.c").unlink()
    assert only_finding(check(project, code=2).stdout)[0] == f"impls/sum/naive.c is missing at {O2}."


def test_an_improvement_and_a_new_file_pass(project):
    shutil.copy(project / "impls/sum/loop.c", project / "impls/sum/naive.c")
    shutil.copy(project / "impls/sum/loop.c", project / "impls/sum/mine.c")
    output = check(project).stdout
    (project / "impls/sum/mine.c").unlink()
    assert "Better" in output and "sum mine" in output and "make baseline" in output


def test_a_wrong_value_never_becomes_the_baseline(project):
    edit(project / "impls/sum/loop.c", "mpz_set_ui(result, 0)", "mpz_set_ui(result, 1)")
    make("baseline", f"BUILDS={O2}", cwd=project, code=2)
    assert "baseline" not in git(project, "status", "--porcelain")


def test_a_narrowed_baseline_updates_its_cases_and_keeps_the_rest(project):
    make("baseline", f"BUILDS={O2}", "OPTIONS=-s loop", cwd=project)
    assert git(project, "status", "--porcelain") == ""
    lose_the_tail_call(project)
    edit(project / "impls/sum/loop.c", "n--)", 'n--, ({ __asm__ volatile("nop; nop"); }))')
    make("baseline", f"BUILDS={O2}", "OPTIONS=-s loop", cwd=project)
    output = check(project, code=2).stdout
    assert "accumulator.c" in output and "loop" not in output

    before = (project / "results/baseline.json").read_bytes()
    for variables, cause in [(["OPTIONS=-s loop --stack 1M"], "--stack"),
                             (["OPTIONS=-s loop", f"FLAGS_{O2}=-O1"], "toolchain")]:
        refused = make("baseline", f"BUILDS={O2}", *variables, cwd=project, code=2).stderr
        assert cause in refused and "full `make baseline`" in refused and "s]" not in refused
    assert (project / "results/baseline.json").read_bytes() == before
    shutil.copy(FORMAT_1, project / "results/baseline.json")
    assert "format" in make("baseline", f"BUILDS={O2}", "OPTIONS=-s loop", cwd=project, code=2).stderr


def test_a_narrowed_baseline_still_blames_shared_code_for_the_cases_that_it_kept(project):
    edit(project / "impls/heap-stack.c", "FIRST_FRAMES = 64", "FIRST_FRAMES = 640")
    make("baseline", f"BUILDS={O2}", "OPTIONS=-s explicit-stack", cwd=project)
    first, _ = only_finding(check(project, "OPTIONS=-s second-stack", code=2).stdout)
    assert first == f"impls/heap-stack.c uses more heap at {O2}."


def test_a_revision_is_built_aside(project):
    lose_the_tail_call(project)
    (project / "results/baseline.json").unlink()
    before = git(project, "status", "--porcelain"), git(project, "diff")
    assert "tail call" in check(project, "BASE=HEAD", code=2).stdout
    assert (git(project, "status", "--porcelain"), git(project, "diff")) == before
    assert "no such revision" in check(project, "BASE=nowhere", code=2).stderr
    assert "make baseline" in check(project, code=2).stderr
