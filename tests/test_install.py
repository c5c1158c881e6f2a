import json
import shutil

import pytest

from support import O2, Recbench, commit_all, copy_project, git, make, run, write_files

# Debian's cJSON, and the destructor of a C++ list.
OWN_CODE = {
    "json/function.mk": "LIBS = -lcjson",
    "json/spec.c": """#include "impl.h"
        #include <stdlib.h>
        #include <string.h>
        static void *prepare(unsigned long n) {
            char *text = calloc(2 * n + 2, 1);
            memset(text, '[', n);
            text[n] = '0';
            memset(text + n + 1, ']', n);
            return text;
        }
        FUNCTION(.prepare = prepare, .reference = mpz_set_ui);""",
    "json/parse.c": """#include "impl.h"
        #include <cjson/cJSON.h>
        static void run(mpz_t result, unsigned long n) {
            cJSON *tree = cJSON_Parse(prepared_input());
            if (!tree) turned_back();
            cJSON_Delete(tree);
            mpz_set_ui(result, n);
        }
        IMPLEMENTATION(.run = run);""",
    "chain/node.h": "#include <memory>\nstruct Node { std::unique_ptr<Node> next; };",
    "chain/spec.cc": """#include "impl.h"
        #include "node.h"
        static void *prepare(unsigned long n) {
            auto head = std::make_unique<Node>();
            while (n--) head = std::make_unique<Node>(Node{std::move(head)});
            return head.release();
        }
        FUNCTION(.prepare = prepare, .reference = mpz_set_ui);""",
    "chain/destroy.cpp": """#include "impl.h"
        #include "node.h"
        static void run(mpz_t result, unsigned long n) {
            delete static_cast<Node *>(prepared_input());
            mpz_set_ui(result, n);
        }
        IMPLEMENTATION(.summary = "Its fields in any order", .run = run);""",
}


def from_tarball(project, folder):
    make("dist", cwd=project)
    run("tar", "-xf", *project.glob("build/*.tar.gz"), "--strip-components=1", "-C", folder)


def from_clone(project, folder):
    commit_all(project)
    git(project, "clone", "-q", f"file://{project}", folder)


@pytest.mark.parametrize("obtain", [from_tarball, from_clone])
def test_the_installed_programs_outlive_the_checkout(tmp_path, obtain):
    project, source = copy_project(tmp_path / "project"), tmp_path / "source"
    source.mkdir()
    obtain(project, source)
    for path in source.glob("impls/*/*.*"):
        if path.parent.name not in ("sum", "fib"):
            path.unlink()
    where = [f"DESTDIR={tmp_path}/stage", "PREFIX=/my tools"]
    make("install", f"BUILDS={O2}", "CFLAGS=-O0", *where, cwd=source)
    shutil.rmtree(source)

    prefix = tmp_path / "stage/my tools"
    assert run(prefix / "bin/recbench", "eval", "fib", "10", cwd="/",
               env={"PATH": "/nowhere"}).stdout == "55\n"
    run(prefix / "bin/recbench", "bench", "--quick", "-f", "sum", "-s", "naive", "-o", "my results",
        cwd=tmp_path)
    assert "naive" in run(prefix / "bin/recbench-report", "my results", cwd=tmp_path).stdout
    assert "static void sum(" in (tmp_path / "my results/report.html").read_text()
    run(prefix / "bin/recbench-plot", "stack", "my results", "-o", "my plot.svg", cwd=tmp_path)
    assert "naive" in (tmp_path / "my plot.svg").read_text()
    assert "recbench\\-plot" in (prefix / "share/man/man1/recbench-plot.1").read_text()
    manual = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", prefix / "share/man/man1/recbench.1")
    assert "threshold" in manual.stdout and manual.stderr == ""

    own = write_files(tmp_path / "my code", OWN_CODE)
    installed = Recbench(prefix / "bin/recbench", "--impls", own,
                         env={"XDG_CACHE_HOME": str(tmp_path / "my cache")})
    done = installed("threshold json --stack 1M --json")
    (found,) = json.loads(done.stdout)["results"]
    assert (found["verdict"], found["refuses_at"]) == ("refuses", 1001)
    assert "prebuilt code (-lcjson)" in done.stderr
    assert installed.one("growth chain")["growth"] == "linear"

    (prefix / "share/recbench/mine").write_text("mine")
    make("uninstall", *where, cwd=project)
    assert [path.name for path in prefix.rglob("*") if path.is_symlink() or path.is_file()] == [
        "mine"]
