"""Other languages. Only Python is needed here; `make bench LANGUAGES=all` runs the rest."""

import os
import shutil
import sys
from pathlib import Path

from support import O2, ROOT, draw, run

BUILD_LANGUAGES = ROOT / "scripts/make/build-languages.sh"
NARROW = f"bench --quick -f parity -s loop -b {O2} --languages"


def test_a_language_is_measured_whatever_else_is_left_out(recbench, tmp_path):
    run(BUILD_LANGUAGES, tmp_path, "Python, python", cwd=ROOT)
    document = recbench.document(NARROW, tmp_path / "programs", "-o", tmp_path / "out",
                                 env={"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"})
    found = {r["strategy"]: r for r in document["results"] if (r["function"], r["build"]) == ("sum", "python")}
    assert {name: record["verdict"] for name, record in found.items()} == {
        "naive": "overflows", "accumulator": "overflows", "closure-trampoline": "fits"}
    assert 900 < found["naive"]["overflows_at"] <= 1000 and found["naive"]["stack_limit_bytes"] == 8 << 20
    assert "other languages" in draw(tmp_path / "out").stdout
    assert "overflows at" in (tmp_path / "out/report.md").read_text().partition("†")[0].rpartition("|")[2]
    assert "The runtime's limit" in (tmp_path / "out/report.md").read_text()
    recbench(NARROW.removesuffix("--languages"), "-o", tmp_path / "plain")
    recbench("compare", tmp_path / "out/results.json", tmp_path / "plain/results.json")


def test_a_wrong_value_is_a_fault(recbench, tmp_path):
    wrong = "import sys; n = int(sys.argv[1]); print(n * (n + 1) // 2 + (n > 100))"
    (tmp_path / "list").write_text("\t".join(["sum", "wrong", "python", "3", sys.executable, "-c", wrong]))
    assert "but the reference gives" in recbench(NARROW, tmp_path / "list", "-o", tmp_path, code=1).stderr


def test_a_language_that_is_absent_costs_one_line(tmp_path):
    (tmp_path / "bin").mkdir()
    for tool in "mkdir", "tr", "grep":
        (tmp_path / "bin" / tool).symlink_to(shutil.which(tool))
    done = run(BUILD_LANGUAGES, tmp_path, "fsharp", cwd=ROOT, env={"PATH": str(tmp_path / "bin")})
    assert done.stderr == "Left out fsharp: dotnet is not installed\n"


def test_a_name_that_is_no_language_is_refused(tmp_path):
    assert "no 'cobol'" in run(BUILD_LANGUAGES, tmp_path, "lua,cobol", cwd=ROOT, code=2).stderr
