"""The report, drawn from the stored sample, the reference results and edits of them."""

import csv
import json
import re
import shutil
from collections import Counter
from xml.etree import ElementTree

import pytest

from report import wording
from report.findings import findings
from report.function_tables import main_table
from report.outline import outline_of
from report.outside_table import outside_table
from report.plots.tutorial_figures import per_level_figure
from report.results import load
from report.section import with_parts
from report.tutorial_on_time import cost_of_depth
from support import BUILD, CORE_FORMS, CORE_FUNCTIONS, O2, REFERENCE, ROOT, SAMPLE, draw, make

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
    assert re.search(r"_mine .* 7\.77×", redraw(tmp_path, json.loads(renamed)).stdout)
    assert r"\_mine 7.77×" in (tmp_path / "report.md").read_text()
    assert all("_mine" in (tmp_path / f"figures/{kind}-walk.svg").read_text() for kind in ("cost", "time", "depth"))


def test_the_scripts_hold_no_names(catalog):
    names = {f["name"] for f in catalog["functions"]}
    names |= {s["name"] for f in catalog["functions"] for s in f["strategies"]}
    names.remove("gmp")  # also the context's field for the library's version
    # A colour follows from a name, so looks.py must have some.
    for path in set(ROOT.glob("scripts/**/*.py")) - {ROOT / "scripts/installed/report/plots/looks.py"}:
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
    assert {path.name for path in folder.glob("figures/*")} == {"mine.png"}


@pytest.mark.parametrize("name, said", [("format-1", "none up to 100k"), ("format-3", "refuses at 261,484"),
                                        ("format-3-questions", "Which inputs overflow calc?"),
                                        ("format-4", "698,649"), ("format-4-checks", "None of the shapes below does")])
def test_each_stored_format_is_drawn_whole(tmp_path, name, said):
    path = ROOT / f"tests/fixtures/{name}.json"
    assert said in draw(path, "-o", tmp_path).stdout
    with open(tmp_path / "results.csv", newline="") as stream:
        assert len(list(csv.DictReader(stream))) == sum(
            record["measure"] not in ("value", "trace", "asm") for record in json.loads(path.read_text())["results"])


@pytest.mark.parametrize("name", ["report.md", "report.html", "results.csv", "figures/overview.png",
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


def test_a_programs_results_are_drawn_and_its_words_stay_text(recbench, tmp_path):
    document = recbench.document("threshold --up-to 9 --refusal script --name", "<b>\x1b", "--", "sh", "-c",
                                 "test {n} -lt 5 || { echo '=<script>' >&2; exit 1; }")
    assert "\x1b" not in redraw(tmp_path, document).stdout
    assert not re.search("<b>\x1b|<script", (tmp_path / "report.html").read_text())
    assert "'=<script>" in (tmp_path / "results.csv").read_text()


def test_a_bad_file_is_named_and_the_old_report_kept(drawn, tmp_path, document):
    folder = shutil.copytree(drawn, tmp_path / "copy")
    for bad, cause in [({**document, "format": 5}, "format is 5"), ([], "not a recbench"),
                       ({**document, "results": [{}]}, 'no "function"')]:
        assert re.fullmatch(f".*results.json: .*{cause}.*\n", redraw(folder, bad, code=2).stderr)
    assert files_in(drawn).items() <= files_in(folder).items()


def test_a_report_on_one_optimised_build_recommends_nothing_that_needs_the_optimiser(recbench, tmp_path):
    recbench(f"bench --quick -f fib -s accumulator,explicit-stack-tree,trampoline,loop -b {O2} -o", tmp_path)
    draw(tmp_path)
    assert "on the optimiser: trampoline and loop." in (tmp_path / "report.md").read_text()


def test_the_reference_is_small_and_has_every_figure_and_language():
    results = load(REFERENCE / "results.json")
    assert sum(map(len, files_in(REFERENCE).values())) < 5e6
    assert {f"{kind}-{function.name}" for kind in ("time", "stack", "depth") for function in results.functions} | {
        "overview"} < {path.stem for path in REFERENCE.glob("figures/*.svg")}
    assert {"c-words-O0", "c-words-O2", "fsharp", "kotlin", "lua", "ocaml", "python", "ruby", "ruby-tco"} == {
        language["name"] for language in results.languages}


def test_the_markdown_opens_with_the_results_and_has_each_table_once():
    text = (REFERENCE / "report.md").read_text()
    assert re.findall(r"^## (.*)", text, re.M)[:4] == ["The results", *CORE_FUNCTIONS]
    opening = text.partition("\n## sum")[0]
    assert "figures/overview.svg" in opening and "    336447648764317832666" in opening
    assert len(re.findall(r"^### .*\?$", text, re.M)) == 12
    assert max(Counter(re.findall(r"(?:^\|.*\n)+", text, re.M)).values()) == 1


def test_the_markdown_links_to_source_files_and_does_not_copy_them(drawn):
    text = (REFERENCE / "report.md").read_text()
    assert "[naive](../../impls/factorial/naive.c)" in text and "IMPLEMENTATION(" not in text
    assert all((REFERENCE / link).exists() for link in re.findall(r"\]\(([^)#]+)", text))
    # Outside a checkout there are no source files, and the page has the source.
    anchors = re.findall(r"\(report.html#([\w-]+)\)", (drawn / "report.md").read_text())
    assert anchors and all(f'id="{anchor}"' in (drawn / "report.html").read_text() for anchor in anchors)


def edited_reference(edit=lambda record: None):
    results = load(REFERENCE / "results.json")
    for record in results.records:
        edit(record)
    return results


def sections_of(results):
    return {section.key: section for section in with_parts(outline_of(results))}


def test_the_findings_follow_the_results():
    def said(edit=lambda record: None):
        return " ".join(findings(edited_reference(edit)))

    usual = said()
    for claim in ("naive overflows a stack of 8 MiB", "accumulator depends on the optimiser", "hides the strategy",
                  "trampoline did not overflow on any stack", "For fib, naive is another algorithm"):
        assert claim in usual
    assert re.search(r"about [\d,]+ for factorial", usual)
    assert "trampoline did not" not in said(lambda r: r["build"] == "clang-O0" and r.update(verdict="inconclusive"))
    assert "depends on the optimiser" not in said(lambda r: r["build"] == "gcc-O0" and r.update(verdict="fits"))
    assert "hides the strategy" not in said(lambda r: "ratio" in r and r.update(ratio=2))


def test_the_tutorials_answers_follow_the_results():
    def answers(edit):
        return {key: section.text for key, section in sections_of(edited_reference(edit)).items()}

    usual = answers(lambda record: None)
    assert "inlines it" in usual["depth"] and "jumps back" in usual["jump"] and "trampoline" in usual["choice"]
    assert "inlines it" not in answers(lambda record: record.update(bytes_per_level=32))["depth"]
    assert "trampoline" not in answers(lambda r: r["build"] == "clang-O0" and r.update(growth="linear"))["choice"]
    assert "from 7 ns to 7 ns" in answers(lambda record: record.update(median_ns=7))["algorithm"]


@pytest.mark.parametrize("busy", [False, True])
def test_a_busy_machine_is_named_beside_its_times(busy):
    results = load(ROOT / "tests/fixtures/format-3.json")
    for record in results.records:
        record["machine_was_busy"] = busy
    function = results.tutorial_function
    (section,) = cost_of_depth(results, function)
    notes = section.tables[0].note, main_table(results, function).note, per_level_figure(results, function).caption
    assert ["was busy" in note for note in notes] == [busy] * 3


@pytest.fixture(scope="module")
def reference():
    return edited_reference()


def test_the_tutorial_shows_a_shallow_n_a_deep_one_and_the_first_call(reference):
    sections = sections_of(reference)
    assert sections["choice"].tables[0].headings[2:] == [
        "repeated call, n = 10k", "repeated call, n = 500k", "first call, n = 500k"]
    cold = reference.one("cold-time", "sum", strategy="naive", n=500_000)
    assert f"{cold['page_faults']:,} faults" in sections["cost-of-depth"].text


def column(results, function, heading):
    table = main_table(results, results.function_named(function))
    return {row[0].text: row[table.headings.index(heading)].text for row in table.rows}


def test_a_functions_table_has_its_absolute_figures(reference):
    naive = {"strategy": "naive", "build": "gcc-O2", "n": 10_000}
    assert [column(reference, "sum", heading)["naive"] for heading in ("time", "instructions", "peak stack")] == [
        wording.duration(reference.one("time", "sum", **naive)["median_ns"]),
        f"{reference.one('instructions', 'sum', **naive)['instructions']:,}",
        wording.size(reference.one("stack", "sum", **naive)["peak_stack_bytes"])]
    assert [column(reference, "sum", f"on {stack}")["naive"] for stack in ("64 KiB", "8 MiB", "8 MiB at gcc-O0")] == [
        "overflows at 5,057", "overflows at 698,649", "overflows at 261,992"]
    assert {name for name, text in column(reference, "sum", "peak heap").items() if text.startswith("grows")} == {
        "explicit-stack", "continuation", "growing-stack"}


def test_an_estimate_is_marked_and_says_how_the_code_will_stop(reference):
    depths = column(reference, "factorial", "on 8 MiB")
    assert depths["naive"] == "overflows near 699,000 (estimate)" and depths["loop"] == "fits (tried to 10k)"
    assert depths["stack-checked"] == "refuses near 261,000 (estimate)"
    # Older results do not say which it is.
    older = {"verdict": "inconclusive", "status": "too-slow", "estimated_at": 1000}
    assert wording.threshold(older) == "stops near 1,000 (estimate)"


def test_the_outside_view_has_every_core_case_and_no_row_that_is_mostly_start_up(reference):
    assert [row[0].text for row in outside_table(reference).rows] == [
        f"{function} {form}" for function in CORE_FUNCTIONS for form in CORE_FORMS]
    slow_start = edited_reference(lambda r: (r["measure"], r.get("n")) == ("hyperfine", 0) and r.update(median_ns=1e9))
    assert outside_table(slow_start).rows == []


def test_the_machine_code_has_its_c_beside_it(reference):
    unoptimised = sections_of(reference)["jump"].listings[0].instructions
    assert "sum(total, n - 1);" in [each.source for each in unoptimised]


@pytest.mark.parametrize("n, shown", [(24, "24"), (999_999, "999k"), (1_048_576, "1.04M"), (10**7, "10M")])
def test_how_far_a_case_fitted_is_never_rounded_up(n, shown):
    assert wording.threshold({"verdict": "fits", "status": "none", "completes_at": n}) == f"fits (tried to {shown})"
