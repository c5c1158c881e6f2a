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
from report.answer import answer_for
from report.canvas import use_look
from report.colours import OTHERS, OVERFLOWING
from report.figures import plans_for
from report.lesson_on_time import cost_of_depth
from report.publish import sections_for
from report.results import load
from report.time_figures import cost_of_depth_figure
from support import BUILD, O2, ROOT, SAMPLE, draw, make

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
    prose = re.sub(r"</?(details|summary)>|<a id=\"source[-\d]*\"></a>|^    .*", "", markdown, flags=re.M)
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


@pytest.mark.parametrize("name, said", [("format-1", "fits (tried to 100k)"), ("format-3", "first call, n = 500k"),
                                        ("format-3-questions", "Which inputs overflow calc?")])
def test_each_stored_format_is_drawn_whole(tmp_path, name, said):
    path = ROOT / f"tests/fixtures/{name}.json"
    assert said in draw(path, "-o", tmp_path).stdout
    with open(tmp_path / "results.csv", newline="") as stream:
        assert len(list(csv.DictReader(stream))) == sum(
            record["measure"] not in ("value", "trace", "asm") for record in json.loads(path.read_text())["results"])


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
    """That release wrote much the same pages, without seals."""
    folder = shutil.copytree(drawn, tmp_path / "copy")
    for name, content in files_in(folder).items():
        content = content.replace(b"recbench: How", b"recbench: how").replace(
            b"has the source of every function.", b"adds each strategy's source.")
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


def test_the_reference_is_one_small_lesson():
    folder = ROOT / "results/reference"
    text = (folder / "report.md").read_text()
    assert len(re.findall(r"^## .*\?$", text, re.M)) == 12 and len(list(folder.glob("figures/*.svg"))) <= 12
    assert sum(map(len, files_in(folder).values())) < 4e6
    assert {"c-words-O0", "c-words-O2", "fsharp", "kotlin", "lua", "ocaml", "python", "ruby", "ruby-tco"} == {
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


@pytest.mark.parametrize("busy", [False, True])
def test_a_busy_machine_is_named_beside_its_times(busy):
    results = load(ROOT / "tests/fixtures/format-3.json")
    for record in results.records:
        record["machine_was_busy"] = busy
    (section,) = cost_of_depth(results, results.headline)
    figure = cost_of_depth_figure(results, results.headline).figure
    caption = " ".join(" ".join(text.get_text() for text in figure.texts).split())
    assert ["was busy" in text for text in (section.tables[0].note, answer_for(results, results.headline).note,
                                            caption)] == [busy] * 3


@pytest.fixture(scope="module")
def lesson():
    use_look()
    results = load(ROOT / "results/reference/results.json")
    sections = sections_for(results)
    return results, {section.key: section for section in sections}, {
        plan.name: plan.draw() for plan in plans_for(results, sections)}


def test_the_lesson_shows_a_shallow_n_a_deep_one_and_the_first_call(lesson):
    results, sections, _ = lesson
    for table in sections["choice"].tables:
        assert {"time, n = 10k", "time, n = 500k", "first call, n = 500k"} <= set(table.headings)
    cold = results.one("cold-time", "sum", strategy="naive", n=500_000)
    assert f"{cold['page_faults']:,} faults" in sections["cost-of-depth"].answer


def test_a_table_says_which_overflow_and_which_heaps_grow(lesson):
    def column(name, heading):
        table = answer_for(lesson[0], next(f for f in lesson[0].functions if f.name == name))
        return {row[0].text: row[table.headings.index(heading)].text for row in table.rows}

    depths = column("factorial", "how deep")
    assert depths["naive"].startswith("overflows") and depths["loop"] == "fits (tried to 10k)"
    assert {name for name, text in column("sum", "heap").items() if text.startswith("grows")} == {
        "explicit-stack", "continuation", "growing-stack"}


def test_a_strategy_has_one_colour_and_only_one_that_overflows_is_red(lesson):
    results, _, drawings = lesson
    seen = {}
    for name, drawing in drawings.items():
        for axes in drawing.figure.axes:
            assert not (axes.containers and "log" in (axes.get_xscale(), axes.get_yscale())), name
            rows = [label.get_text() for label in axes.get_yticklabels()]
            for line in axes.lines if name != "answer" else []:
                if line.get_color() in OVERFLOWING + OTHERS:
                    owner = axes.get_title("left") or rows[line.get_ydata()[0]]
                    seen.setdefault(owner, set()).add(line.get_color())
    assert {"accumulator", "trampoline"} < seen.keys() and all(len(colours) == 1 for colours in seen.values())
    assert {name for name, colours in seen.items() if colours <= set(OVERFLOWING)} == {
        "naive", "naive-linear", "setjmp-guarded"}


def test_the_machine_code_has_its_c_beside_it(lesson):
    unoptimised = lesson[1]["jump"].listings[0].instructions
    assert "sum(total, n - 1);" in [each.source for each in unoptimised]


@pytest.mark.parametrize("n, shown", [(24, "24"), (999_999, "999k"), (1_048_576, "1.04M"), (10**7, "10M")])
def test_how_far_a_case_fitted_is_never_rounded_up(n, shown):
    assert wording.threshold({"verdict": "fits", "status": "none", "completes_at": n}) == f"fits (tried to {shown})"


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


def test_no_label_overlaps_or_is_clipped(lesson):
    drawings = lesson[2].values()
    assert all(drawings) and len(drawings) >= 8
    for drawing in filter(None, drawings):
        labels = visible_labels(drawing.figure)
        for text, box in labels:
            assert drawing.figure.bbox.count_contains(box.corners()) == 4, (drawing.title, text)
        assert [(a, b) for (a, first), (b, second) in combinations(labels, 2)
                if first.padded(-0.5).overlaps(second)] == [], drawing.title
