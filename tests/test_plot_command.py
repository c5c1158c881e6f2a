"""recbench-plot, as a user runs it."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest
from PIL import Image

from support import CORE_FORMS, REFERENCE, ROOT, SAMPLE, plot

RECORDS = json.loads((REFERENCE / "results.json").read_text())["results"]


def rows_of(*arguments, **options):
    done = plot(*arguments, "--csv", **options)
    assert done.stdout.startswith("file,function,strategy,build,x,y\n")
    return list(csv.DictReader(io.StringIO(done.stdout))), done.stderr


def points_of(rows):
    return {(row["strategy"], row["build"], int(row["x"])): float(row["y"]) for row in rows}


def stored(measure, function, strategies):
    return [record for record in RECORDS if (record["measure"], record["function"], record["build"]) == (
        measure, function, "gcc-O2") and record["strategy"] in strategies]


@pytest.mark.parametrize("measure, stored_as, field", [
    ("time", "time", "median_ns"), ("ratio", "time", "ratio"), ("cold", "cold-time", "median_ns"),
    ("heap", "stack", "peak_heap_bytes"), ("instructions", "instructions", "instructions")])
def test_the_plotted_points_are_the_stored_ones(measure, stored_as, field):
    rows, _ = rows_of(measure, REFERENCE)
    assert {(row["file"], row["function"]) for row in rows} == {(str(REFERENCE), "sum")}
    assert points_of(rows) == {(r["strategy"], "gcc-O2", r["n"]): r[field]
                               for r in stored(stored_as, "sum", [*CORE_FORMS, "loop"]) if r["status"] == "ok"}


def test_peak_stack_has_every_run_that_completed():
    rows, _ = rows_of("stack", REFERENCE, "-f", "FIB", "-s", "setjmp_guarded")
    (growth,) = stored("growth", "fib", ["setjmp-guarded"])
    runs = [(r["n"], r["peak_stack_bytes"]) for r in stored("stack", "fib", ["setjmp-guarded"]) if r["status"] == "ok"]
    assert points_of(rows) == {("setjmp-guarded", "gcc-O2", n): peak for n, peak in growth["points"] + runs if n}


def test_a_threshold_with_no_figure_or_an_estimated_one_is_named():
    rows, said = rows_of("threshold", REFERENCE, "-f", "factorial", "-s", "naive, loop", "-s", "stack-checked")
    assert points_of(rows) == {
        (r["strategy"], "gcc-O2", r["stack_limit_bytes"]): r.get("estimated_at") or r["overflows_at"] or r["refuses_at"]
        for r in stored("threshold", "factorial", ["naive", "stack-checked"])}
    assert "loop gcc-O2" in said and "no overflow up to 10k" in said
    assert "the figure on 8 MiB is not exact" in said and "refuses deeper input" in said


def test_it_draws_from_a_pipe_and_draws_a_narrowed_file_whole(recbench, needs, tmp_path):
    needs("gcc-O0", "gcc-O2")
    measured = recbench("threshold sum -s naive,stack-checked -b gcc-O0,gcc-O2 --stack 64K,1M --json").stdout
    rows, _ = rows_of("threshold", "-", input=measured, stdin=None)
    assert len(points_of(rows)) == 8 and rows[0]["file"] == "standard input"
    plot("threshold", "-", "-o", tmp_path / "new/depth.PDF", input=measured, stdin=None)
    assert (tmp_path / "new/depth.PDF").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("name", ["format-1", "format-2", "format-3", "format-3-questions", "format-4"])
def test_every_released_format_is_plotted(name):
    path = ROOT / f"tests/fixtures/{name}.json"
    exact = [r["overflows_at"] for r in json.loads(path.read_text())["results"]
             if r["status"] == "exact" and r["limited_by"] == "stack-overflow"]
    rows, _ = rows_of("threshold", path)
    assert exact and set(exact) <= {int(row["y"]) for row in rows}


def test_each_file_gets_a_line_that_is_labelled_by_what_differs(tmp_path):
    plot("ratio", REFERENCE.name, SAMPLE, "-f", "fib", "-s", "accumulator", "-b", "gcc-O2", "-o", tmp_path / "two.svg",
         cwd=REFERENCE.parent)
    texts = list(ElementTree.parse(tmp_path / "two.svg").getroot().itertext())
    assert "Time relative to loop: accumulator at gcc-O2" in texts and {"reference", str(SAMPLE)} < set(texts)


def test_what_one_file_lacks_is_named():
    rows, said = rows_of("time", REFERENCE, SAMPLE, "-f", "sum", "-s", "naive")
    assert {row["file"] for row in rows} == {str(REFERENCE)} and f"in {SAMPLE}: not measured" in said


def test_the_default_file_is_a_slide_and_replaces_only_its_own(tmp_path):
    for _ in range(2):
        assert plot("time", SAMPLE, cwd=tmp_path).stdout == "Wrote time.png\n"
    assert Image.open(tmp_path / "time.png").size == (1920, 1080)
    (tmp_path / "time.png").write_text("mine")
    assert "name a file with -o" in plot("time", SAMPLE, cwd=tmp_path, code=2).stderr
    assert (tmp_path / "time.png").read_text() == "mine"


@pytest.mark.parametrize("arguments, said", [
    (["speed", SAMPLE], "choose from 'time', 'ratio'"),
    (["time", SAMPLE, "-o", "plot.jpg"], "must end in .png, .svg or .pdf"),
    (["time", "absent.json"], "absent.json: No such file"),
    (["time", "-"], "standard input: the file is empty"),
    (["time", SAMPLE, "-f", "sum"], f"there is no function 'sum': {SAMPLE} holds fib"),
    (["time", SAMPLE, "-b", "tcc"], "holds gcc-O0 and gcc-O2"),
    (["cold", SAMPLE], "holds time, ratio, stack, heap, instructions and threshold"),
    (["instructions", SAMPLE, "-b", "gcc-O0"], "holds instructions at gcc-O2 for naive, accumulator"),
])
def test_bad_input_is_explained_and_writes_nothing(arguments, said, tmp_path):
    assert said in plot(*arguments, cwd=tmp_path, code=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_names_from_a_file_stay_text(tmp_path):
    name = "=$x^$<b>&\x1b"
    (tmp_path / "results.json").write_text(SAMPLE.read_text().replace('"accumulator"', json.dumps(name)))
    rows, said = rows_of("heap", tmp_path, "-b", "gcc-O2", "-o", tmp_path / "heap.svg")
    assert "'=$x^$<b>& " in {row["strategy"] for row in rows} and "\x1b" not in said
    assert "=$x^$<b>& " in ElementTree.parse(tmp_path / "heap.svg").getroot().itertext()
