"""The report on somebody's own code."""

import json
import re

import pytest

from report import wording
from report.results import Results, load
from report.verdicts import verdicts
from support import DOWN, O0, O2, brackets, draw, identity_spec, strategy, with_impls


def verdicts_for(results):
    return list(verdicts(results, results.functions[0]))


def test_a_programs_page_says_what_was_run_and_has_no_tutorial(recbench, tmp_path):
    document = recbench.document("threshold --stack 128K,1M --prefix= --open ( --middle 1 --close ) --",
                                 brackets(tmp_path), "<b>")
    (tmp_path / "results.json").write_text(json.dumps(document))
    draw(tmp_path)
    text, page = (tmp_path / "report.md").read_text(), (tmp_path / "report.html").read_text()
    small = document["results"][0]
    assert re.findall("^#+ .*", text, re.M)[:2] == ["# How deep can brackets go?", "## Is brackets safe?"]
    assert "<title>recbench: How deep can brackets go?" in page and "stack frame" not in text
    assert f"limit there is {small['safe_limit']:,}" in text and "| 1 MiB |" in text
    assert "/brackets &#39;&lt;b&gt;&#39;</code>" in page and "'(' n times, then '1', then ')' n times" in text
    assert re.search(r"\| nest \| \d+ \| .*brackets.c:\d+ \| brackets \|", text)
    assert f"A level takes {small['bytes_per_level']:g} B" in text
    assert not re.search("time vs|hyperfine|real thread", text + page)


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    program = with_impls(folder, {"f/spec.c": identity_spec(), "f/loop.c": strategy("mpz_set_ui(result, n);"),
                                  "f/deep.c": strategy("mpz_set_ui(result, down(n));", DOWN)})
    (folder / "results.json").write_text(program(f"threshold f -b {O0},{O2} --stack 128K,1M --frames --json").stdout)
    return folder / "results.json"


def test_the_first_table_has_the_worst_build_and_the_functions_follow(measured):
    results = load(measured)
    first, cycle, folded = verdicts_for(results)[0].tables
    deep = results.select("threshold", "f", strategy="deep", stack_limit_bytes=128 << 10)
    worst = min(deep, key=lambda record: record["overflows_at"])
    assert (len(first.rows), len(folded.rows), folded.is_folded) == (4, 8, True)
    assert [cell.text for cell in first.rows[0][:4:3]] == [f"deep {worst['build']}", f"{worst['safe_limit']:,}"]
    assert cycle.rows[0][0].text == "down"


@pytest.mark.parametrize("change, limit", [({"verdict": "inconclusive", "safe_limit": None}, "–"),
                                           ({"verdict": "fits", "completes_at": 9}, "9")])
def test_a_limit_must_hold_in_every_build(measured, change, limit):
    results = load(measured)
    for record in results.select("threshold", "f", strategy="deep", build=O2):
        record.update(change)
    assert verdicts_for(results)[0].tables[0].rows[0][3].text == limit


@pytest.mark.parametrize("name, answer", [("deep", "No. "), ("loop", "That is not known")])
def test_code_that_crashed_in_another_measure_is_not_safe_and_has_no_limit(measured, name, answer):
    document = json.loads(measured.read_text())
    records = [record for record in document["results"] if record["strategy"] == name]
    crash = {"function": "f", "strategy": name, "build": O2, "kind": "case", "measure": "stack", "status": "crashed",
             "n": 100}
    section = verdicts_for(Results(document["context"], [*records, crash]))[0]
    assert section.text.startswith(answer) and "limit" not in section.text
    assert "crashed at n = 100" in str(section.tables)


def test_a_yes_says_how_far_and_an_unsteady_overflow_is_not_exact(measured):
    document = json.loads(measured.read_text())
    fitting = [{**r, "completes_at": 100} for r in document["results"] if r["strategy"] == "loop"]
    assert verdicts_for(Results(document["context"], fitting))[0].text.startswith("Yes, up to n = 100")
    steady = next(record for record in document["results"] if record["strategy"] == "deep")
    assert wording.boundary_of(steady).is_exact and not wording.boundary_of({**steady, "safe_limit": None}).is_exact
    assert wording.threshold({**steady, "safe_limit": None}) == wording.threshold(steady) + " or sooner"
