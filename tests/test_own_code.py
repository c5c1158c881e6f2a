"""Measuring code from outside the project, with --impls and with make IMPLS=."""

import json
import os
import subprocess

import pytest

from support import (COMPILER, DOWN, IDENTITY, O0, O2, Recbench, identity_spec, make, run,
                     strategy, warm_build_folder, with_impls, write_files)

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
    return with_impls(tmp_path_factory.mktemp("own"), {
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
    })


def test_without_a_reference_the_strategies_must_agree(program):
    def statuses(function):
        return [r["status"] for r in program.records(f"stack {function} 100", code=1)]

    assert statuses("three") == ["wrong-value", "ok", "ok"]
    assert statuses("two") == ["wrong-value", "wrong-value"]
    assert "disagrees with" in program("eval three 100 -s a", code=1).stderr
    assert "nothing else checked them" in program("stack two 10").stderr
    assert "nothing checked its values" in program("eval one 10").stderr


def test_without_a_reference_a_baseline_notices_a_changed_value(program, recbench, tmp_path):
    old = program.document("stack one 10 100")
    (tmp_path / "old.json").write_text(json.dumps(old))
    old["results"][0]["value_digest"] = old["results"][1]["value_digest"]
    (tmp_path / "new.json").write_text(json.dumps(old))
    assert "value changed" in recbench("compare old.json new.json", cwd=tmp_path, code=1).stdout


def test_each_call_gets_a_fresh_input_from_a_prepare_with_room(program):
    assert program.one("time list 1000")["status"] == "ok"
    assert program.one("stack list 2000000 --stack 16K")["status"] == "ok"
    assert "(SIGABRT) in the function's prepare" in program("eval list 13", code=1).stderr


def test_a_wrong_base_case_is_found(program):
    assert program.one("growth list", code=1)["failed_at"] == 0


def test_malloc_does_not_hide_a_logarithmic_stack(program):
    assert program.one("growth halves")["growth"] == "logarithmic"


def test_a_depth_limit_of_the_codes_own(program):
    found = program.one("threshold limited")
    assert (found["status"], found["verdict"], found["refuses_at"]) == ("exact", "refuses", 513)
    assert program.one("growth limited")["growth"] == "linear"


def test_any_build_can_be_named_and_one_without_its_compiler_is_refused(program):
    builds = program.document(f"list -f one -b {COMPILER.upper()}_os,{O0}")["context"]["builds"]
    assert [(b["name"], b["flags"]) for b in builds] == [(f"{COMPILER}-Os", "-Os"), (O0, "-O0")]
    for line in "-b absentcc-O2", f"-b {O2},smallcc-O2":
        assert "not installed" in program(f"stack one 1 {line}", code=2).stderr


def test_each_function_runs_its_own_static_library_and_follows_it(tmp_path):
    def archive(name, value):
        folder = write_files(tmp_path / "impls" / name / "lib", {
            "g.c": f'#include <stdio.h>\nint g(void) {{ fflush(stderr); return {value}; }}'})
        run("sh", "-c", f"{COMPILER} -c g.c && ar rcs libg.a g.o", cwd=folder)

    files = {}
    for value, (name, libraries) in enumerate({"a": "lib/libg.a", "b": "-Llib -lg"}.items()):
        archive(name, value)
        files |= {f"{name}/spec.c": NO_REFERENCE, f"{name}/function.mk": f"LIBS = {libraries}",
                  f"{name}/s.c": strategy("mpz_set_ui(result, n + g());", "int g(void);")}
    program = with_impls(tmp_path, files)
    assert [program(f"eval {name} 0").stdout for name in "ab"] == ["0\n", "1\n"]
    assert program.document("list -f a")["context"]["functions"][0]["prebuilt"] == "libg.a"
    archive("b", 7)
    assert program("eval b 0").stdout == "7\n"


def test_shared_and_cxx_libraries_of_the_users_own(tmp_path):
    folder = write_files(tmp_path / "it's here/lib", {
        "s.c": "int shared(void) { return 1; }",
        "u.cc": 'inline int &once() { static int n; return n; }\n'
                'extern "C" int unique() { return once() = 2; }'})
    run("sh", "-c", f"{COMPILER} -shared -fPIC s.c -o libs.so && g++ -c u.cc && ar rcs libu.a u.o",
        cwd=folder)
    uses = strategy("mpz_set_ui(result, n + shared() + unique());", "int shared(void), unique(void);")
    program = with_impls(folder.parent, {"f/function.mk": "LIBS = -L../../lib -ls -lu",
                                         "f/spec.c": NO_REFERENCE, "f/a.c": uses, "f/b.c": uses})
    assert program("eval f 4", cwd="/").stdout == "7\n"


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_link_time_optimisation_sees_across_files(tmp_path, needs, compiler):
    needs(f"{compiler}-O2")
    program = with_impls(tmp_path, {
        "f/spec.c": identity_spec(), "f/function.mk": "SOURCES = step.cc",
        # Only a compiler that sees the body knows that the address does not escape.
        "f/step.cc": 'extern "C" unsigned long less(unsigned long *n) { return *n - 1; }',
        "f/s.c": strategy("mpz_set_ui(result, count(n, 0));", """
            unsigned long less(unsigned long *);
            static unsigned long count(unsigned long n, unsigned long total) {
                return n ? count(less(&n), total + 1) : total;
            }""")})
    records = program.records(f"growth f -b {compiler}-O2,{compiler}-O2-lto")
    assert [record["growth"] for record in records] == ["linear", "constant"]


def test_it_compiles_only_what_changed_and_writes_nothing_in_the_folder(tmp_path):
    log = tmp_path / "log"
    write_files(tmp_path, {"bin/spycc": f'#!/bin/sh\necho "$@" >>{log}\nexec {COMPILER} "$@"\n',
                           "src/extra.h": "#define EXTRA 10\n",
                           "src/both.c": '#include "extra.h"\nint extra(void) { return EXTRA; }'})
    (tmp_path / "bin/spycc").chmod(0o755)
    files = {f"{function}/{name}": text for function in "fg" for name, text in {
        "spec.c": NO_REFERENCE, "function.mk": "SOURCES = ../../src/*.c\nINCLUDES = ../../src",
        "a.c": strategy("mpz_set_ui(result, n + extra());", "int extra(void);")}.items()}
    program = with_impls(tmp_path, files)
    program.env["PATH"] = f"{tmp_path}/bin:{os.environ['PATH']}"
    program("list -b spycc-O2")
    assert log.read_text().count("both.c -o") == 1
    log.write_text("")
    assert program("eval f 1 -b spycc-O2").stdout == "11\n" and log.read_text() == ""
    assert {str(p.relative_to(tmp_path / "impls")) for p in tmp_path.glob("impls/*/*")} == set(files)

    # A backup that is moved into place is older than what was built from its successor.
    write_files(tmp_path, {"src/backup": "#define EXTRA 20\n"})
    os.utime(tmp_path / "src/backup", (1, 1))
    (tmp_path / "src/backup").replace(tmp_path / "src/extra.h")
    assert [program(f"eval {name} 1 -b spycc-O2").stdout for name in "fg"] == ["21\n"] * 2
    assert log.read_text().count(" -c ") == 1


def test_two_projects_at_once_keep_their_own_builds(tmp_path):
    programs = [with_impls(tmp_path / name, {"f/spec.c": NO_REFERENCE,
                                             "f/a.c": strategy(f"mpz_set_ui(result, n + {name});")})
                for name in "12"]
    running = [program.start("eval f 0", env={"XDG_CACHE_HOME": str(tmp_path / "cache")},
                             stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
               for program in programs * 2]
    assert [process.communicate()[0] for process in running] == [b"1\n", b"2\n"] * 2


def test_an_error_shows_the_users_own_path(tmp_path):
    program = with_impls(tmp_path / "my project", {
        "f/spec.c": NO_REFERENCE, "f/bad.h": "int broken = ;", "f/a.c": strategy("", '#include "bad.h"')})
    said = program("eval f 1", code=2).stderr
    assert f"{tmp_path}/my project/impls/f/bad.h:1" in said and "could not be built" in said


def test_a_source_saved_as_latin_1_is_kept(tmp_path):
    program = with_impls(tmp_path, {"f/spec.c": identity_spec(".sizes = {10}")})
    (tmp_path / "impls/f/a.c").write_bytes(
        strategy(IDENTITY, "/* déjà vu */", '.summary = "naïve"').encode("latin-1"))
    document = program.document(f"bench --quick -b {O2} -o {tmp_path}/out")
    (described,) = document["context"]["functions"][0]["strategies"]
    assert described["summary"] == "naïve" and "déjà vu" in described["source"]


def test_a_function_with_more_strategies_than_fit_one_job(tmp_path):
    """0.1.0 stopped at 256. They share one file's worth of compiling, through a header."""
    entries = "".join(
        f'static const struct impl_entry e{i} = {{"f", "s{i}", &impl_fields, NULL, false}};\n'
        f'__attribute__((used, section("impl_entries"))) static const struct impl_entry *p{i} = &e{i};\n'
        for i in range(299))
    program = with_impls(tmp_path, {"f/spec.c": identity_spec(), "f/loop.c": strategy(IDENTITY) + entries})
    records = program.records("time f 10")
    assert len(records) == 300 and all(record["ratio"] > 0 for record in records)


@pytest.mark.parametrize("files, build, cause", [
    ({"README": ""}, O2, "has no FUNCTION/spec.c"),
    ({"spec.c": ""}, O2, "the folder above it"),
    ({"f/spec.c": NO_REFERENCE, "g/a.c": strategy(IDENTITY)}, O2, "g/ has strategies but no spec.c"),
    ({"f/spec.c": NO_REFERENCE, "f/helper.c": ""}, O2, "f/helper.c has no IMPLEMENTATION"),
    ({"f/spec.c": NO_REFERENCE, "f/my walk.c": strategy(IDENTITY)}, O2, "f/my walk.c: name"),
    ({"f/spec.c": NO_REFERENCE}, O2, "no strategy"),
    ({"f/spec.c": NO_REFERENCE, "f/function.mk": "SOURCES = gone.c"}, O2, "gone.c, which does not"),
    ({"f/spec.c": NO_REFERENCE, "f/function.mk": "CFLAGS = -DX"}, O2, "may set only"),
    ({"f/spec.c": NO_REFERENCE, "f/function.mk": "FLAGS = -fsanitize=address"}, O2, "as a program"),
    ({"f/spec.c": NO_REFERENCE, "f/function.mk": "FLAGS = --coverage"}, O2, "as a program"),
    ({"f/spec.c": NO_REFERENCE}, f"{O2}-asan", "as a program"),
    ({"f/spec.c": NO_REFERENCE}, f"{O2}-fast", "is not of the form"),
    ({"f/spec.c": NO_REFERENCE}, f"{COMPILER}-00", "with the letter O"),
])
def test_a_bad_folder_gets_its_cause(tmp_path, files, build, cause):
    assert cause in with_impls(tmp_path, files)(f"list -b {build}", code=2).stderr


def test_make_builds_a_recbench_around_a_folder(tmp_path):
    write_files(tmp_path / "my impls", {
        "f/spec.c": NO_REFERENCE, "f/a.c": strategy("mpz_set_ui(result, down(n) + FLAG);", DOWN)})
    mine = f"{COMPILER}-small"
    variables = [f"IMPLS={tmp_path}/my impls", f"BUILD_DIR={warm_build_folder(tmp_path / 'build')}",
                 f"BUILDS={mine} absentcc-O2"]
    assert "absentcc-O2" in make(*variables, f"FLAGS_{mine}=-O2 -DFLAG=100").stderr
    program = Recbench(tmp_path / "build/recbench")
    assert program(f"eval f 1 -b {mine}").stdout == "101\n"
    assert program.document("list")["context"]["absent_builds"] == ["absentcc-O2"]
    make(*variables, f"FLAGS_{mine}=-O2 -DFLAG=200")
    assert program("eval f 1").stdout == "201\n"
    assert "Built" not in make(*variables, f"FLAGS_{mine}=-O2 -DFLAG=200").stderr
    assert f"FLAGS_{mine}" in make(*variables, code=2).stderr
    assert "is not a folder" in make(f"IMPLS={tmp_path}/gone", code=2).stderr


@pytest.mark.parametrize("limit", ["1UL << 58", "1UL << 62", "-1UL"])
def test_a_huge_range_does_not_wrap(tmp_path, limit):
    program = with_impls(tmp_path, {"same/spec.c": identity_spec(f".range = {limit}"),
                                    "same/flat.c": strategy(IDENTITY),
                                    "same/deep.c": strategy("mpz_set_ui(result, down(n));", before=DOWN)})
    found = program.by_strategy("growth same")
    assert (found["flat"].get("growth"), found["deep"].get("growth")) == ("constant", "linear")
    assert found["flat"]["points"][-1][0] >= 2**58
    assert program.one("threshold same -s flat")["verdict"] == "fits"
