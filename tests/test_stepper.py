"""The stepper draws what the measured code does."""

import re
from itertools import pairwise

import pytest

from report.results import load
from report.source import Source
from report.stepper import runs_of
from support import O0, O2


@pytest.fixture(scope="module")
def measured(recbench, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stepper")
    recbench(f"bench --quick -f sum -b {O0},{O2} -o", folder)
    results = load(folder / "results.json")
    return results, {(run.strategy, run.build): run for run in runs_of(results, results.tutorial_function)}


def test_frames_pile_up_exactly_where_the_measured_stack_grows(measured):
    results, runs = measured
    assert len(runs) >= 24
    for (name, build), run in runs.items():
        growth = results.one("growth", "sum", strategy=name, build=build)
        assert (max(len(state.stack) for state in run.states) > 1) == (growth["growth"] != "constant"), (name, build)


def test_the_heap_is_drawn_as_it_is_measured(measured):
    results, runs = measured
    for (name, build), run in runs.items():
        small, large = (results.one("stack", "sum", strategy=name, build=build, n=n) for n in (10, 10_000))
        most = max(state.frames_kept_on_heap() for state in run.states)
        holds_a_frame_a_level = large["peak_heap_bytes"] - small["peak_heap_bytes"] >= 8 * (10_000 - 10)
        assert (most >= 4) == holds_a_frame_a_level, (name, build)
        # The numbers that halving adds up are no frames.
        if name != "divide-and-conquer" and large["allocations"] - small["allocations"] >= 10_000 - 10:
            assert len({text for state in run.states for text in state.heap}) == small["allocations"] - 2 - (10 - 4)
        else:
            assert holds_a_frame_a_level or most == 0, (name, build)


def test_bytes_are_shown_only_where_they_are_the_measured_ones(measured):
    results, runs = measured
    for (name, build), run in runs.items():
        totals = [state.stack_bytes for state in run.states if state.stack_bytes is not None]
        level = results.one("growth", "sum", strategy=name, build=build)["bytes_per_level"]
        assert 0 not in totals and "Its stack is" in run.measured
        assert not totals or sum(run.frame_bytes.values()) == pytest.approx(level, rel=0.01)
    level = results.one("growth", "sum", strategy="naive", build=O0)["bytes_per_level"]
    assert [state.stack_bytes for state in runs["naive", O0].states[:3]] == [level, 2 * level, 3 * level]


def test_a_continuation_has_a_frame_for_each_closure_that_it_resumes(measured):
    states = measured[1]["continuation", O0].states
    assert [state.stack[5:] for state in states if state.said == "resume sum(2) = 3"] == [["add_n(1)", "add_n(2)"]]


def test_a_closure_is_replaced_at_each_bounce(measured):
    states = measured[1]["closure-trampoline", O2].states[:3]
    assert [(state.heap, state.ending_on_heap) for state in states] == [
        (["sum(total=0, n=4)"], None), (["sum(total=0, n=4)", "sum(total=4, n=3)"], 0),
        (["sum(total=4, n=3)", "sum(total=7, n=2)"], 0)]


@pytest.mark.parametrize("name, said, frame", [("continuation", "resume sum(2) = 3", "add 2"),
                                               ("explicit-stack", "pop sum(2) = 3", "sum(2)")])
def test_a_frame_stays_on_the_heap_while_the_highlighted_line_reads_it(measured, name, said, frame):
    (state, following), = [pair for pair in pairwise(measured[1][name, O2].states) if pair[0].said == said]
    assert "->n" in state.source.lines[state.source.current]
    assert state.heap[state.ending_on_heap] == frame and frame not in following.heap


def test_a_trace_point_on_two_lines_is_left_out_whole():
    source = Source('static void f(int n) {\n    TRACE_CALL("f(%d)",\n               n);\n    f(n - 1);\n}')
    assert source.excerpt(3).lines == ["static void f(int n) {", "    f(n - 1);", "}"]


def test_each_step_highlights_code_in_a_whole_function_and_the_last_gives_the_result(measured):
    for case, run in measured[1].items():
        *steps, last = run.states
        assert last.said == "done: sum(4) = 10"
        for source in (state.source for state in steps):
            assert source.lines[0].startswith("static") and source.lines[-1] == "}", case
            assert source.current >= 0 and "TRACE" not in "".join(source.lines), case
            assert re.search(r"\(|=", source.lines[source.current]) or "return" in source.lines[source.current], case


@pytest.mark.parametrize("name, said, line", [
    ("naive", "sum(3)", "sum(result, n - 1);"), ("naive", "sum(0) returns 0", "mpz_set_ui(result, 0);"),
    ("naive", "sum(2) returns 3", "mpz_add_ui(result, result, n);"),
    ("trampoline", "bounce to sum(total=4, n=3)", "return (struct thunk){sum, call};"),
    ("continuation", "add_n(2)", "after->resume(after, result);"),
    ("corecursive", "yield sum(1) = 1", "return state->total;"),
    ("divide-and-conquer", "sum(low=2, high=4)", "sum(upper, middle, high);"),
])
def test_the_highlight_is_the_call_the_return_or_the_addition(measured, name, said, line):
    (source,) = [state.source for state in measured[1][name, O0].states if state.said == said]
    assert source.lines[source.current].strip() == line
