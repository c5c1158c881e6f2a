"""`make check` on a scratch copy of the project, with regressions planted in it."""

import re
import shutil

import pytest

from support import FORMAT_1, O2, commit_all, git, make, warm_project

KEPT = {"spec.c", "naive.c", "accumulator.c", "trampoline.c", "loop.c"}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = warm_project(tmp_path_factory.mktemp("gate") / "project")
    for path in folder.glob("impls/*/*.*"):
        if path.parent.name != "sum" or path.name not in KEPT:
            path.unlink()
    edit(folder / "impls/sum/spec.c", ".range = 10000000", ".range = 1000000")
    edit(folder / "impls/sum/spec.c", ", 100000, 500000, 1000000}", "}")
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


def test_a_lost_tail_call_fails(project):
    lose_the_tail_call(project)
    assert re.search(rf"sum accumulator {O2} +growth +constant +linear .*tail call",
                     check(project, code=2).stdout)


@pytest.mark.parametrize("file, before, after, expected", [
    ("sum/naive.c", "if (n == 0) {", 'char more[64]; __asm__("" :: "m"(more), "r"(more));'
     "if (n == 0) {", r"naive \S+ +peak stack.*\+\d+"),
    ("sum/loop.c", "mpz_set_ui(result, 0)", "mpz_set_ui(result, 1)",
     r"loop .*wrong-value +got 56, but the reference gives 55"),
    ("trampoline.h", "while (next.step)", "void *malloc(size_t), free(void *), *volatile block;"
     "for (; next.step; block = malloc(16), free(block))", r"trampoline \S+ +allocations.*\+\d+"),
    ("sum/loop.c", "n--)", 'n--, ({ __asm__ volatile("nop; nop"); }))',
     r"loop \S+ +instructions.*\+[3-7]\.\d%"),
], ids=["frame", "value", "malloc", "instructions"])
def test_a_planted_regression_fails(project, file, before, after, expected):
    edit(project / "impls" / file, before, after)
    assert re.search(expected, check(project, code=2).stdout)


def test_a_deleted_strategy_fails(project):
    (project / "impls/sum/naive.c").unlink()
    assert re.search(rf"sum naive {O2} +case .* vanished", check(project, code=2).stdout)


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
    assert "sum accumulator" in output and "sum loop" not in output

    before = (project / "results/baseline.json").read_bytes()
    for variables, cause in [(["OPTIONS=-s loop --stack 1M"], "--stack"),
                             (["OPTIONS=-s loop", f"FLAGS_{O2}=-O1"], "toolchain")]:
        refused = make("baseline", f"BUILDS={O2}", *variables, cwd=project, code=2).stderr
        assert cause in refused and "full `make baseline`" in refused and "s]" not in refused
    assert (project / "results/baseline.json").read_bytes() == before
    shutil.copy(FORMAT_1, project / "results/baseline.json")
    assert "format" in make("baseline", f"BUILDS={O2}", "OPTIONS=-s loop", cwd=project, code=2).stderr


def test_a_revision_is_built_aside(project):
    lose_the_tail_call(project)
    (project / "results/baseline.json").unlink()
    before = git(project, "status", "--porcelain"), git(project, "diff")
    assert "tail call" in check(project, "BASE=HEAD", code=2).stdout
    assert (git(project, "status", "--porcelain"), git(project, "diff")) == before
    assert "no such revision" in check(project, "BASE=nowhere", code=2).stderr
    assert "make baseline" in check(project, code=2).stderr
