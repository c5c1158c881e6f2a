"""What the report's tutorial says, from the reference results and edits of them."""

import json
import re

import pytest

from report.function_tables import main_table
from report.plots.panels import key_for, lines_for
from report.plots.series import all_series
from report.results import Results, converted
from report.stepper import runs_of
from report.tutorial import tutorial_for
from report.tutorial_advice import WORK_LEFT
from support import REFERENCE


@pytest.fixture(scope="module")
def stored():
    return converted(REFERENCE / "results.json")


@pytest.fixture
def document(stored):
    return json.loads(stored)


def results_of(document):
    return Results(document["context"], document["results"])


def section(document, key):
    return next(each for each in tutorial_for(results_of(document)) if each.key == key)


def strategies_of(document, function):
    (found,) = [each for each in document["context"]["functions"] if each["name"] == function]
    return {strategy["name"]: strategy for strategy in found["strategies"]}


def test_a_strategy_that_needs_another_compiler_is_in_the_stepper_and_the_advice(document):
    results = results_of(document)
    runs = [run for run in runs_of(results, results.tutorial_function) if run.strategy == "musttail"]
    assert [(run.build, len(run.deepest().stack)) for run in runs] == [("clang-O0", 1), ("clang-O2", 1)]
    advice = section(document, "choice")
    assert "musttail needs a compiler" in advice.text
    assert "musttail at clang-O2" in [row[0].text for row in advice.tables[0].rows]
    for record in document["results"]:
        if record["build"] == "clang-O0":
            record["growth"] = "linear"
    assert "musttail" not in section(document, "choice").text


def test_a_listing_says_what_was_inlined_into_it(document):
    assert section(document, "jump").text.count("inlined sum into run") == 1
    for record in document["results"]:
        if record["measure"] == "asm":
            for line in record["lines"]:
                line["text"] = line["text"].replace("<run", "<sum")
    assert "inlined" not in section(document, "jump").text


@pytest.mark.parametrize("verdict", [None, "inconclusive"])
def test_the_answer_on_depth_accounts_for_every_strategy(document, verdict):
    for record in document["results"]:
        if verdict and record["measure"] == "threshold":
            record["verdict"] = verdict
    text = section(document, "depth").text
    assert set(strategies_of(document, "sum")) <= set(re.findall(r"[\w-]+", text))
    assert ("completed every n" in text) == (verdict is None)


@pytest.mark.parametrize("keeps_memory", [False, True])
def test_kept_memory_is_named_wherever_repeated_times_are_compared(document, keeps_memory):
    strategies_of(document, "sum")["growing-stack"]["keeps_memory"] = keeps_memory
    results = results_of(document)
    function = results.tutorial_function

    def caption(measure):
        return key_for(measure, lines_for(all_series(measure, results, function, ["growing-stack"], ["gcc-O2"])))

    texts = [section(document, "cost").text, section(document, "cost-of-depth").tables[0].note,
             section(document, "choice").tables[0].note, main_table(results, function).note,
             caption("time"), caption("ratio")]
    assert {"growing-stack keeps its memory" in text for text in texts} == {keeps_memory}
    assert "keeps its memory" not in caption("cold")


def test_large_numbers_on_the_heap_are_not_taken_for_frames(document):
    for record in document["results"]:
        if "peak_heap_bytes" in record:
            record["peak_heap_bytes"] += 1_000_000
    rows = section(document, "choice").tables[0].rows
    assert {row[0].text for row in rows if row[1].text == WORK_LEFT} == {"explicit-stack", "growing-stack"}


def test_an_algorithm_that_is_not_stated_is_not_said_to_change(document):
    assert "naive-linear the algorithm changes" in section(document, "algorithm").text
    del strategies_of(document, "fib")["naive-linear"]["algorithm"]
    assert "the algorithm" not in section(document, "algorithm").text


def test_the_example_of_page_faults_is_a_recursion(document):
    for record in document["results"]:
        if record["measure"] == "cold-time":
            record["page_faults"] = 0 if record["strategy"] == "naive" else 7
    assert "setjmp-guarded takes" in section(document, "cost-of-depth").text
