"""docs/checker/guide.md and docs/own-strategies.md, followed from an empty folder."""

import json
import os
import re
import shutil

import pytest

from support import (BUILD, NEST, O0, O2, ROOT, Recbench, brackets, commit_all, git, make, run, warm_build_folder,
                     write_files)
from transcripts import check_transcripts

GUIDE = ROOT / "docs/checker/guide.md"
MANUAL = ROOT / "docs/own-strategies.md"


def with_the_manuals_files(repository):
    blocks = re.findall(r"^`(depth/\S+)`[^`]*?:\n\n```\w+\n(.*?)```", MANUAL.read_text(), re.S | re.M)
    assert len(blocks) == 4
    return write_files(repository, dict(blocks))


def test_from_samples_to_a_check_with_a_light_install(needs, tmp_path):
    needs("gcc-O2")
    (tmp_path / "recbench").symlink_to(ROOT)
    (tmp_path / "myproject").mkdir()
    make("install-light", f"PREFIX={tmp_path}/tools", f"BUILD_DIR={warm_build_folder(tmp_path / 'build')}")
    installed = Recbench(tmp_path / "tools/bin/recbench", env={"XDG_CACHE_HOME": str(tmp_path / "cache")})
    assert not (tmp_path / "build/sets").exists()
    shutil.rmtree(tmp_path / "build")
    assert check_transcripts(GUIDE, tmp_path / "myproject", installed.path.parent) >= 5
    assert "make install" in installed("stack sum 10", code=2).stderr
    installed("stack nesting 10 --impls", with_the_manuals_files(tmp_path / "myproject") / "depth")


def test_the_ctest_lines_run_the_check_as_printed(recbench, tmp_path):
    (lines,) = re.findall(r"^```cmake\n(.*?)```", GUIDE.read_text(), re.S | re.M)
    program = brackets(tmp_path, "-DLIMIT=100")
    recbench(f"threshold --stack 128K {NEST} --name calc --save-baseline depth.json --", program, cwd=tmp_path)
    write_files(tmp_path, {"CMakeLists.txt": "cmake_minimum_required(VERSION 3.13)\nproject(calc C)\n"
                                             f"add_executable(calc brackets.c)\n{lines}"})
    on_path = {"PATH": f"{BUILD}:{os.environ['PATH']}"}
    for limit, said in (100, "100% tests passed"), (10**9, "1 tests failed out of 1"):
        run("cmake", "-S", tmp_path, "-B", tmp_path / "out", f"-DCMAKE_C_FLAGS=-DLIMIT={limit}")
        run("cmake", "--build", tmp_path / "out")
        assert said in run("ctest", cwd=tmp_path / "out", env=on_path, code=None).stdout


def test_every_workflow_pins_its_runner():
    for path in [*ROOT.glob("docs/**/*.md"), *ROOT.glob(".github/workflows/*")]:
        assert not re.search(r"(ubuntu|macos|windows)-latest", path.read_text()), path


def test_the_strategies_are_compared_as_the_manual_shows(needs, tmp_path):
    needs("gcc-O2")
    (tmp_path / "recbench").symlink_to(ROOT)
    assert check_transcripts(MANUAL, with_the_manuals_files(tmp_path / "myproject")) >= 2


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    repository = with_the_manuals_files(folder / "my project")
    shutil.copytree(ROOT / "docs/example/src", repository / "src")
    variables = [f"IMPLS={repository}/depth", f"BUILD_DIR={warm_build_folder(folder / 'build')}",
                 f"BUILDS={O0} {O2}"]
    make(*variables)
    return repository, variables, Recbench(folder / "build/recbench")


def test_make_draws_the_users_functions(example, tmp_path):
    _, variables, program = example
    assert [f["name"] for f in program.document("list")["context"]["functions"]] == ["nesting"]
    folder = tmp_path / "it's out"
    assert re.search(r"recursive .*linear", make("bench", *variables, f"OUT={folder}").stdout)
    text = (folder / "report.md").read_text()
    assert re.search(r"(?s)Which strategies of nesting are safe.*recommended limit.*of recursive.*\| sum \|", text)
    assert {path.name for path in folder.iterdir()} == {
        "results.json", "results.csv", "report.html", "report.md", "figures"}
    assert {"stack-nesting.png", "depth-nesting.svg", "time-nesting.svg"} <= {
        path.name for path in folder.glob("figures/*")}
    records = json.loads((folder / "results.json").read_text())["results"]
    assert {r["status"] for r in records if r["measure"] == "hyperfine"} == {"ok"}


def test_extra_sources_get_each_build_and_preparing_is_not_measured(example):
    program = example[2]
    slopes = [r["bytes_per_level"] for r in program.records("growth nesting -s recursive -b all")]
    assert len(set(slopes)) == 2
    assert program.one("stack nesting 100000 -s iterative")["peak_heap_bytes"] < 100


def test_the_gate_watches_the_users_own_sources(example):
    repository, variables, _ = example
    make("baseline", *variables)
    assert (repository / "depth/baseline.json").exists()
    commit_all(repository)
    make("check", *variables)
    parser = repository / "src/parser.c"
    parser.write_text(parser.read_text().replace(
        "    char first =", "    volatile char room[200];\n    room[0] = 0;\n    char first ="))
    for base in [], ["BASE=HEAD"]:
        assert make("check", *variables, *base, code=2).stdout.startswith(f"{parser} has a larger frame")
    assert git(repository, "status", "--short").split() == ["M", "src/parser.c"]
