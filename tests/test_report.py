"""The report, drawn from the stored sample, the reference results and edits of them."""

import csv
import json
import os
import re
import shutil
from itertools import combinations
from xml.etree import ElementTree

import pytest
from matplotlib.text import Text

from report import wording
from report.canvas import use_look
from report.figures import plans_for
from report.publish import sections_for
from report.results import load
from support import BUILD, DOWN, FORMAT_1, O2, ROOT, SAMPLE, compiled, draw, make

HOSTILE = "=1+1 <script>alert(1)</script> $x^$ | *a* [b](c)"


def redraw(folder, document, **options):
    (folder / "results.json").write_text(json.dumps(document))
    return draw(folder, **options)


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def document():
    return json.loads(SAMPLE.read_text())


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    make("report", f"RESULTS={SAMPLE}", f"OUT={folder}", f"BUILD_DIR={BUILD}")
    return folder


def test_the_page_is_whole_and_self_contained(drawn, document):
    page = (drawn / "report.html").read_text()
    assert all(target.startswith(("#", "data:"))
               for target in re.findall(r'(?:src|href)="(.{9})', page))
    assert "<script" not in page and next(r["value"] for r in document["results"] if "value" in r) in page
    assert "mpz_swap(current, next);" in page and document["context"]["cpu"] in page
    linked = re.findall(r"\]\((figures/.*?)\.(?:svg|png)\)", (drawn / "report.md").read_text())
    assert {f"{name}.{kind}" for name in linked for kind in ("svg", "png")} == {
        name for name in files_in(drawn) if name.startswith("figures/")}
    with open(drawn / "results.csv", newline="") as stream:
        assert len(list(csv.DictReader(stream))) == len(document["results"]) - 1


def test_the_same_results_give_the_same_bytes(drawn, tmp_path):
    (tmp_path / "matplotlibrc").write_text("lines.linewidth: 9\n")
    draw(SAMPLE, "-o", tmp_path / "again",
         env={"MATPLOTLIBRC": str(tmp_path), "PYTHONHASHSEED": "7", "LC_ALL": "POSIX",
              "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})
    assert files_in(tmp_path / "again") == files_in(drawn)


def test_findings_follow_the_results_and_names_do_not_matter(tmp_path, document):
    for record in document["results"]:
        if record["strategy"] == "accumulator" and record["measure"] == "time":
            record.update(ratio=7.77, ratio_low=7.75, ratio_high=7.8, ratio_digits=3, equals_baseline=False)
    renamed = json.dumps(document).replace('"fib"', '"walk"').replace("accumulator", "_mine")
    assert re.search(r"_mine +7\.77×", redraw(tmp_path, json.loads(renamed)).stdout)
    assert r"\_mine 7.77×" in (tmp_path / "report.md").read_text()
    assert all("_mine" in (tmp_path / f"figures/{kind}-walk.svg").read_text() for kind in ("cost", "time", "depth"))


def test_the_scripts_hold_no_names(catalog):
    names = {f["name"] for f in catalog["functions"]}
    names |= {s["name"] for f in catalog["functions"] for s in f["strategies"]}
    names.remove("gmp")  # also the context's field for the library's version
    for path in ROOT.glob("scripts/**/*.py"):
        assert not names & set(re.findall(r'"([\w-]+)"', path.read_text())), path


def test_users_text_stays_text(tmp_path, document):
    function = document["context"]["functions"][0]
    for holder in function, *function["strategies"]:
        holder["summary"] = HOSTILE
    document["context"]["cpu"] = "$x^$<b>"
    redraw(tmp_path, document)
    page, markdown = (tmp_path / "report.html").read_text(), (tmp_path / "report.md").read_text()
    assert "<script" not in page and "&lt;script&gt;alert(1)" in page
    assert r"\=1+1 \<script\>alert(1)\</script\> \$x^\$ \| \*a\* \[b\](c)" in markdown
    prose = re.sub(r"</?(details|summary)>|^    .*", "", markdown, flags=re.M)
    assert not re.search(r"(?<!\\)[<$]", prose)
    with open(tmp_path / "results.csv", newline="") as stream:
        assert {row["summary"] for row in csv.DictReader(stream)} - {""} == {"'" + HOSTILE}
    figure = ElementTree.parse(tmp_path / "figures/time-fib.svg").getroot()
    assert "$x^$<b>" in "".join(figure.itertext())


@pytest.mark.parametrize("shape", ["one build", "one record", "all failed"])
def test_sparse_results_still_give_a_report(tmp_path, document, shape):
    if shape == "one build":
        del document["context"]["builds"][1]
        document["context"]["main_build"] = "gcc-O0"
        document["results"] = [r for r in document["results"] if r["build"] == "gcc-O0"]
    elif shape == "one record":
        document.update(context={}, results=[next(r for r in document["results"] if "ratio" in r)])
    else:
        kept = ("function", "strategy", "build", "measure", "n", "stack_limit_bytes")
        document["results"] = [{**{field: r[field] for field in kept if field in r},
                                "status": "crashed", "cause": "SIGABRT", "verdict": "inconclusive"}
                               for r in document["results"]]
    assert "accumulator" in redraw(tmp_path, document).stdout
    text = (tmp_path / "report.md").read_text()
    assert not re.search(r"\b(None|nan|inf)\b", text)
    assert ("SIGABRT" in text) == (shape == "all failed")


def test_redrawing_removes_only_its_own_stale_figures(drawn, tmp_path, document):
    folder = shutil.copytree(drawn, tmp_path / "copy")
    (folder / "figures/mine.png").write_text("mine")
    document["results"] = [r for r in document["results"] if r["measure"] == "instructions"]
    redraw(folder, document)
    assert {path.name for path in folder.glob("figures/*")} == {
        "answer.svg", "answer.png", "mine.png"}


def test_results_from_0_1_0_are_drawn_whole(tmp_path):
    assert "fits up to 100k" in draw(FORMAT_1, "-o", tmp_path).stdout
    with open(tmp_path / "results.csv", newline="") as stream:
        assert len(list(csv.DictReader(stream))) == len(json.loads(FORMAT_1.read_text())["results"]) - 1


@pytest.mark.parametrize("name", ["report.md", "report.html", "results.csv", "figures/answer.png",
                                  "figures/depth-fib.svg"])
@pytest.mark.parametrize("is_edited", [False, True])
def test_somebodys_own_file_stops_it_and_is_named(drawn, tmp_path, name, is_edited):
    folder = shutil.copytree(drawn, tmp_path / "copy")
    own = b"mine," + (folder / name).read_bytes() if is_edited else b"![mine](figures/stack-fib.svg)"
    (folder / name).write_bytes(own)
    before = files_in(folder)
    assert re.fullmatch(f".*{name} is not .*\n", draw(SAMPLE, "-o", folder, code=2).stderr)
    assert files_in(folder) == before


def test_a_row_that_was_added_to_the_csv_is_kept(drawn, tmp_path):
    folder = shutil.copytree(drawn, tmp_path / "copy")
    with open(folder / "results.csv", "a") as stream:
        stream.write("my note,,,\n")
    assert "results.csv is not" in draw(SAMPLE, "-o", folder, code=2).stderr


@pytest.fixture
def from_0_1_0(drawn, tmp_path):
    """That release wrote the same pages, without seals."""
    folder = shutil.copytree(drawn, tmp_path / "copy")
    for name, content in files_in(folder).items():
        (folder / name).write_bytes(
            re.sub(rb"\n\[//\]: # \(recbench .*\n|<!-- recbench .*\n|(?s:.{4}tEXtComment\0.{45})", b"",
                   content))
    assert not any(re.search(rb"recbench [0-9a-f]{32}", c) for c in files_in(folder).values())
    return folder


@pytest.mark.parametrize("name", ["report.md", "results.csv", "figures/answer.svg"])
def test_a_file_from_0_1_0_that_was_changed_later_is_kept(from_0_1_0, name):
    later = (from_0_1_0 / name).stat().st_mtime + 3600
    os.utime(from_0_1_0 / name, (later, later))
    assert f"{name} is not" in draw(SAMPLE, "-o", from_0_1_0, code=2).stderr


def test_a_report_from_0_1_0_is_replaced(from_0_1_0, document):
    folder = from_0_1_0
    document["results"] = [r for r in document["results"] if r["measure"] == "instructions"]
    redraw(folder, document)
    assert {path.name for path in folder.glob("figures/*")} == {"answer.svg", "answer.png"}


def test_a_programs_results_are_drawn_and_its_words_stay_text(recbench, tmp_path):
    document = recbench.document("threshold --up-to 9 --refusal script --name", "<b>\x1b", "--", "sh", "-c",
                                 "test {n} -lt 5 || { echo '=<script>' >&2; exit 1; }")
    assert "\x1b" not in redraw(tmp_path, document).stdout
    assert not re.search("<b>\x1b|<script", (tmp_path / "report.html").read_text())
    assert "'=<script>" in (tmp_path / "results.csv").read_text()


def test_a_bad_file_is_named_and_the_old_report_kept(drawn, tmp_path, document):
    folder = shutil.copytree(drawn, tmp_path / "copy")
    for bad, cause in [({**document, "format": 4}, "format is 4"), ([], "not a recbench"),
                       ({**document, "results": [{}]}, 'no "function"')]:
        assert re.fullmatch(f".*results.json: .*{cause}.*\n", redraw(folder, bad, code=2).stderr)
    assert files_in(drawn).items() <= files_in(folder).items()


def test_a_report_on_one_optimised_build_recommends_nothing_that_needs_the_optimiser(recbench, tmp_path):
    recbench(f"bench --quick -f fib -s accumulator,explicit-stack-tree,trampoline,loop -b {O2} -o", tmp_path)
    draw(tmp_path)
    assert "on the optimiser: trampoline and loop." in (tmp_path / "report.md").read_text()


def test_the_stepper_has_a_growing_stacks_frames_on_the_heap(recbench, tmp_path):
    recbench(f"bench --quick -f sum -s growing-stack -b {O2} -o", tmp_path)
    draw(tmp_path)
    traces = re.search(r'id="traces">(.*)</script>', (tmp_path / "report.html").read_text())[1]
    (run,) = json.loads(traces)["runs"]
    assert [max(len(state[part]) for state in run["states"]) for part in ("stack", "heap")] == [1, 5]


def test_the_reference_is_one_small_lesson():
    folder = ROOT / "results/reference"
    text = (folder / "report.md").read_text()
    assert len(re.findall(r"^## .*\?$", text, re.M)) == 8 and len(list(folder.glob("figures/*.svg"))) <= 12
    assert sum(map(len, files_in(folder).values())) < 3e6
    assert {"fsharp", "kotlin", "lua", "ocaml", "python", "ruby", "ruby-tco"} == {
        language["name"] for language in load(folder / "results.json").languages}


def test_the_lessons_answers_follow_the_results():
    def answers(edit):
        results = load(ROOT / "results/reference/results.json")
        for record in results.records:
            edit(record)
        return {section.key: section.answer for section in sections_for(results)}

    usual = answers(lambda record: None)
    assert "inlines it" in usual["depth"] and "jumps back" in usual["jump"] and "trampoline" in usual["choice"]
    assert "inlines it" not in answers(lambda record: record.update(bytes_per_level=32))["depth"]
    assert "trampoline" not in answers(lambda r: r["build"] == "clang-O0" and r.update(growth="linear"))["choice"]
    assert "times as fast" not in answers(lambda r: r.update(ratio_low=0.1, ratio_high=1e9))["algorithm"]


@pytest.mark.parametrize("n, shown", [(24, "24"), (999_999, "999k"), (1_048_576, "1.04M"), (10**7, "10M")])
def test_how_far_a_case_fitted_is_never_rounded_up(n, shown):
    assert wording.threshold({"verdict": "fits", "status": "none", "completes_at": n}) == f"fits up to {shown}"


def test_a_report_on_a_program_opens_with_its_verdict_and_has_no_lesson(recbench, tmp_path):
    path = compiled(tmp_path, "deep.c", "#include <stdlib.h>\n" + DOWN + "int main(int c, char **v) "
                    "{ return !down(atol(v[c - 1])); }")
    document = recbench.document("threshold --stack 128K,1M --", path, "{n}")
    redraw(tmp_path, document)
    text, small = (tmp_path / "report.md").read_text(), document["results"][0]
    assert re.findall("^## .*", text, re.M)[0] == "## Is deep safe?" and "stack frame" not in text
    assert f"limit there is {small['safe_limit']:,}" in text and "| down |" in text and "| 1 MiB |" in text
    assert not re.search("time vs|hyperfine|real thread", text + (tmp_path / "report.html").read_text())


def visible_labels(figure):
    figure.canvas.draw()
    hidden = set()
    for axes in figure.axes:
        for axis in axes.xaxis, axes.yaxis:
            low, high = sorted(axis.get_view_interval())
            shown = axis.get_major_ticks() if axes.axison else []
            for tick in axis.majorTicks + axis.minorTicks:
                if tick not in shown or not low <= tick.get_loc() <= high:
                    hidden.add(tick.label1)
    return [(text.get_text(), text.get_window_extent()) for text in set(figure.findobj(Text))
            if text.get_visible() and text.get_text().strip() and text not in hidden]


def test_no_label_overlaps_or_is_clipped():
    use_look()
    results = load(ROOT / "results/reference/results.json")
    drawings = [plan.draw() for plan in plans_for(results, sections_for(results))]
    assert all(drawings) and len(drawings) >= 8
    for drawing in filter(None, drawings):
        labels = visible_labels(drawing.figure)
        for text, box in labels:
            assert drawing.figure.bbox.count_contains(box.corners()) == 4, (drawing.title, text)
        assert [(a, b) for (a, first), (b, second) in combinations(labels, 2)
                if first.padded(-0.5).overlaps(second)] == [], drawing.title
