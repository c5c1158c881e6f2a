"""Measuring code from outside the project, starting with the manual's worked example."""

import json
import re
import shutil

import pytest

from support import (COMPILER, IDENTITY, O0, O2, ROOT, Program, build_outside, commit_all, git,
                     identity_spec, make, run, strategy, warm_build_folder, write_files)
from transcripts import check_transcripts

MANUAL = ROOT / "docs/own-code.md"


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    """The user's repository, written from the manual's own code blocks."""
    folder = tmp_path_factory.mktemp("example")
    repository = folder / "my project"
    shutil.copytree(ROOT / "docs/example/src", repository / "src")
    blocks = re.findall(r"^`(depth/\S+)`[^`]*?:\n\n```\w+\n(.*?)```",
                        MANUAL.read_text(), re.S | re.M)
    assert len(blocks) == 4
    write_files(repository, dict(blocks))
    variables = [f"IMPLS={repository}/depth", f"BUILD_DIR={warm_build_folder(folder / 'build')}",
                 f"BUILDS={O0} {O2}"]
    make(*variables)
    return repository, variables, Program(folder / "build/recbench")


def test_the_manual_from_an_empty_folder_to_a_plot(example, tmp_path):
    _, variables, program = example
    assert [f["name"] for f in program.document("list")["context"]["functions"]] == ["nesting"]
    check_transcripts(MANUAL, program, tmp_path)
    done = make("bench", *variables, f"OUT={tmp_path}/it's out")
    assert re.search(r"recursive .*linear", done.stdout)
    folder = tmp_path / "it's out"
    assert {path.name for path in folder.iterdir()} == {
        "results.json", "results.csv", "report.html", "report.md", "figures"}
    assert {"stack-nesting.png", "depth-nesting.svg", "outside-nesting.svg"} <= {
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
        "char first = peek(text);", "volatile char name[200] = {0}; char first = peek(text);"))
    for base in [], ["BASE=HEAD"]:
        assert re.search(rf"nesting recursive {O2} +threshold on 64 KiB .* -\d+",
                         make("check", *variables, *base, code=2).stdout)
    git(repository, "checkout", "-q", ".")
    make(*variables)


NO_REFERENCE = '#include "impl.h"\nFUNCTION(.sizes = {10, 100});'
LIST = """#include "impl.h"
#include <stdlib.h>
static void *build(unsigned long n) {
    void *volatile rest = n > 1 ? build(n - 1) : NULL, **node = n ? malloc(sizeof *node) : NULL;
    if (node) *node = rest;
    return node;
}
static void *prepare(unsigned long n) { if (n == 13) abort(); return build(n); }
FUNCTION(.prepare = prepare, .reference = mpz_set_ui);
"""


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    off_at_100 = strategy("mpz_set_ui(result, n + (n == 100));")
    return build_outside(tmp_path_factory.mktemp("own"), {
        "three/spec.c": NO_REFERENCE, "three/a.c": off_at_100,
        "three/b.c": strategy(IDENTITY), "three/c.c": strategy(IDENTITY),
        "two/spec.c": NO_REFERENCE, "two/a.c": off_at_100, "two/b.c": strategy(IDENTITY),
        "one/spec.c": NO_REFERENCE, "one/a.c": strategy("int unused;" + IDENTITY),
        "list/spec.c": LIST,
        "list/consume.c": strategy("""
            unsigned long count = 0;
            for (void **node = prepared_input(), **next; node; node = next, count++) {
                next = *node;
                free(node);
            }
            mpz_set_ui(result, count + (n == 0));"""),
        "halves/spec.c": NO_REFERENCE,
        "halves/copying.c": strategy(
            "void *volatile copy = malloc(n); free(copy); mpz_set_ui(result, halve(n));",
            "__attribute__((noinline)) static long halve(long n) "
            "{ volatile long depth = n ? halve(n / 2) : 0; return depth + 1; }"),
        "limited/spec.c": identity_spec(),
        "limited/function.mk": "SOURCES = walk.c\r\nFLAGS = -DLIMIT=512\r\nLIBS = -lresolv\r\n",
        "limited/walk.c": """#include <resolv.h>
            long walk(unsigned long n, int depth) {
                static volatile long below;
                if (depth > LIMIT) return -1;
                if (!n) return ns_get16((const unsigned char[]){0, 0});
                below = walk(n - 1, depth + 1);
                return below < 0 ? -1 : below + 1;
            }""",
        "limited/walker.c": strategy(
            "long depth = walk(n, 0); if (depth < 0) turned_back(); mpz_set_si(result, depth);",
            "long walk(unsigned long, int);"),
    }, builds=f"{O2} absentcc-O2")


def test_without_a_reference_the_strategies_must_agree(program):
    def statuses(function):
        return [r["status"] for r in program.records(f"stack {function} 100", code=1)]

    assert statuses("three") == ["wrong-value", "ok", "ok"]
    assert statuses("two") == ["wrong-value", "wrong-value"]
    assert "disagrees with" in program("eval three 100 -s a", code=1).stderr
    assert "nothing else checked them" in program("stack two 10").stderr
    assert "nothing checked its values" in program("eval one 10").stderr


def test_without_a_reference_a_baseline_notices_a_changed_value(program, tmp_path):
    old = program.document("stack one 10 100")
    (tmp_path / "old.json").write_text(json.dumps(old))
    old["results"][0]["value_digest"] = old["results"][1]["value_digest"]
    (tmp_path / "new.json").write_text(json.dumps(old))
    assert "value changed" in program("compare old.json new.json", cwd=tmp_path, code=1).stdout


def test_each_call_gets_a_fresh_input_from_a_prepare_with_room(program):
    assert program.one("time list 1000")["status"] == "ok"
    assert program.one("stack list 2000000 --stack 16K")["status"] == "ok"
    assert "(SIGABRT) in the function's prepare" in program("eval list 13", code=1).stderr


def test_a_wrong_base_case_is_found(program):
    assert program.one("growth list", code=1)["failed_at"] == 0


def test_malloc_does_not_hide_a_logarithmic_stack(program):
    assert program.one("growth halves")["growth"] == "logarithmic"
    assert "grows slowly" in program("threshold halves").stdout


def test_each_function_runs_its_own_static_library_and_follows_it(tmp_path):
    def archive(name, value):
        folder = write_files(tmp_path / "impls" / name / "lib",
                             {"g.c": f"int g(void) {{ return {value}; }}"})
        run("sh", "-c", f"{COMPILER} -c g.c && ar rcs libg.a g.o", cwd=folder)

    files = {}
    for value, (name, libraries) in enumerate({"a": "lib/libg.a", "b": "-Llib -lg"}.items()):
        archive(name, value)
        files |= {f"{name}/spec.c": NO_REFERENCE, f"{name}/function.mk": f"LIBS = {libraries}",
                  f"{name}/s.c": strategy("mpz_set_ui(result, n + g());", "int g(void);")}
    program = build_outside(tmp_path, files)
    assert [program(f"eval {name} 0").stdout for name in "ab"] == ["0\n", "1\n"]
    archive("b", 7)
    make(f"IMPLS={tmp_path}/impls", f"BUILD_DIR={tmp_path}/build", f"BUILDS={O2}")
    assert program("eval b 0").stdout == "7\n"


def test_a_depth_limit_of_the_codes_own(program):
    found = program.one("threshold limited")
    assert (found["status"], found["limited_by"], found["completes_at"]) == (
        "exact", "stack-limit", 512)
    assert program.one("growth limited")["growth"] == "linear"


def test_a_build_without_its_compiler_is_left_out_and_named(program):
    assert program.document("list")["context"]["absent_builds"] == ["absentcc-O2"]
    assert "not installed" in program("eval one 1 -b absentcc-O2", code=2).stderr


def test_changed_flags_and_headers_rebuild(tmp_path):
    program = build_outside(tmp_path, {
        "f/spec.c": NO_REFERENCE, "f/extra.h": "#define EXTRA 10\n",
        "f/a.c": strategy("mpz_set_ui(result, n + EXTRA + FLAG);", '#include "extra.h"'),
    }, f"FLAGS_{O2}=-O2 -DFLAG=100")
    again = [f"IMPLS={tmp_path}/impls", f"BUILD_DIR={tmp_path}/build", f"BUILDS={O2}",
             f"FLAGS_{O2}=-O2 -DFLAG=200"]
    make(*again)
    assert program("eval f 1").stdout == "211\n"
    write_files(tmp_path, {"impls/f/extra.h": "#define EXTRA 20\n"})
    make(*again)
    assert program("eval f 1").stdout == "221\n"
    assert "Built" not in make(*again).stderr


@pytest.mark.parametrize("files, builds, cause", [
    ({}, O2, "is not a folder"),
    ({"README": ""}, O2, "has no FUNCTION/spec.c"),
    ({"f/a.c": strategy(IDENTITY)}, O2, "f/ has strategies but no spec.c"),
    ({"f/spec.c": NO_REFERENCE, "f/helper.c": ""}, O2, "f/helper.c has no IMPLEMENTATION"),
    ({"f/spec.c": NO_REFERENCE, "f/my walk.c": strategy(IDENTITY)}, O2, "f/my walk.c: name"),
    ({"f/spec.c": NO_REFERENCE, "f/function.mk": "SOURCES = gone.c"}, O2, "gone.c, which does not"),
    ({"f/spec.c": NO_REFERENCE, "f/function.mk": "CFLAGS = -DX"}, O2, "may set only"),
    ({"f/spec.c": NO_REFERENCE, "f/function.mk": "FLAGS = -flto"}, O2, "not supported"),
    ({"f/spec.c": NO_REFERENCE}, f"{COMPILER}-fast", f"FLAGS_{COMPILER}-fast"),
])
def test_a_bad_folder_gets_its_cause(tmp_path, files, builds, cause):
    folder = write_files(tmp_path / "impls", files)
    assert cause in make(f"IMPLS={folder}", f"BUILD_DIR={tmp_path}/build", f"BUILDS={builds}",
                         code=2).stderr
