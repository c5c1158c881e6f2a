"""The gate on a program's stored thresholds."""

import json
import shutil

import pytest

from support import NEST, brackets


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
    ("", "-DLIMIT=3", 1, "slip"),
    ("", "-DLIMIT=100", 0, "Better"),
    ("", "-DLIMIT=100 -DFRAME=400", 1, "more than a check"),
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
def test_another_compiler_is_gated_on_verdicts_alone(compare):
    assert "different compiler" in compare("-DLIMIT=100", "-DLIMIT=100 -DFRAME=848 -O0", 0, compiler="clang")
    assert "no longer stops at its depth limit" in compare("-DLIMIT=100", "", 1, compiler="clang")


def test_a_boundary_that_moves_is_not_gated(compare, recbench, tmp_path):
    compare("", "-DFRAME=400", 1)
    document = json.loads((tmp_path / "old").read_text())
    document["results"][0].update(status="irregular", varies=True)
    (tmp_path / "old").write_text(json.dumps(document))
    recbench("compare old new", cwd=tmp_path)
