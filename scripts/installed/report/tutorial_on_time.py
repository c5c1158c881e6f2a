"""The tutorial's questions about time, and its advice."""

from collections.abc import Iterator
from itertools import pairwise

from . import wording
from .case_cells import Case, cases_of
from .function_tables import deep_ratio_columns
from .results import Function, Record, Results, was_busy
from .section import FigureKey, Section
from .table import Cell, Table, table_of_columns
from .tutorial_on_stack import growth_classes


def always_constant(results: Results, function: Function) -> list[str]:
    """The strategies whose stack is constant in every build that has them, and that do not count on
    the optimiser for that. One that is too slow to finish the typical n is left out."""
    classes = [growth_classes(results, function, build) for build in results.build_names]
    finished = results.by_strategy("stack", function, n=function.typical_n, status="ok")
    measured = growth_classes(results, function)
    return [strategy.name for strategy in function.strategies
            if strategy.name in measured and strategy.name in finished
            and strategy.declared_growth != "constant-if-optimised"
            and all(in_build.get(strategy.name, "constant") == "constant" for in_build in classes)]


def costs_in_words(results: Results, function: Function, strategies: list[str]) -> str:
    ratios = results.ratios(function)
    return wording.listed([f"{name} {wording.time_ratio(ratios[name])}" for name in strategies])


def costs(results: Results, function: Function) -> Iterator[Section]:
    ratios = results.ratios(function)
    if len(ratios) < 2:
        return
    others = [name for name in ratios if name != function.baseline]
    alternatives = [name for name in always_constant(results, function) if name in others]
    said = (f"These are the times of {function.name}({function.typical_n}) relative to "
            f"{function.baseline}, at {results.main_build} on {results.cpu}: "
            f"{costs_in_words(results, function, alternatives or others)}.")
    figures = [FigureKey("cost", function.name)]
    for other in results.functions:
        shared = [name for name in alternatives if name in results.ratios(other)]
        if other.machine_words and other is not function and shared:
            said += (f" {other.name} works on machine words, so no big-integer arithmetic hides "
                     f"the strategy. There the times are {costs_in_words(results, other, shared)}.")
            figures.append(FigureKey("cost", other.name))
    yield Section("cost", "What do the alternatives to recursion cost?", said, figures=figures)


def repeated_and_first_call(case: Case) -> list[tuple[Record, Record]]:
    """The two times at the largest n that has both; or nothing."""
    pairs = []
    for first in case.records("cold-time"):
        repeated = case.record("time", n=first["n"], status="ok")
        if repeated and first["status"] == "ok" and first["n"] and not repeated.get("stateful"):
            pairs.append((repeated, first))
    return pairs[-1:]


def per_level(record: Record) -> str:
    return f"{wording.rounded(record['median_ns'] / record['n'], 2)} ns"


def cost_of_depth(results: Results, function: Function) -> Iterator[Section]:
    if len({record["n"] for record in results.select("time", function.name)}) < 2:
        return
    timed = [(case, repeated, first) for case in cases_of(results, function)
             if case.strategy.name in results.ratios(function)
             for repeated, first in repeated_and_first_call(case)]
    said = "A time at one n is not the cost of a strategy: a deep recursion outgrows the caches."
    for _, repeated, first in timed:
        if first.get("page_faults"):
            said += (" It also usually runs once, on memory that was never touched. The kernel "
                     "then has to supply each new page, which is called a page fault. At n = "
                     f"{first['n']:,}, {first['strategy']} takes {per_level(repeated)} per level "
                     f"in a repeated call, and {per_level(first)} in the first call, which has "
                     f"{first['page_faults']:,} faults.")
            break
    rows = [[case.name(), Cell(f"{first['n']:,}"), Cell(per_level(repeated)),
             Cell(per_level(first)), Cell(f"{first.get('page_faults', 0):,}")]
            for case, repeated, first in timed]
    is_busy = any(was_busy([repeated, first]) for _, repeated, first in timed)
    table = Table(f"Time per level at {results.main_build}, on {results.cpu}",
                  ["strategy", "largest n timed", "repeated call", "first call", "its page faults"],
                  rows, wording.BUSY if is_busy else "")
    yield Section("cost-of-depth", "What does depth cost?", said,
                  figures=[FigureKey("per-level", function.name)], tables=[table])


def algorithm(results: Results, function: Function) -> Iterator[Section]:
    algorithms = {strategy.name: strategy.algorithm for strategy in function.strategies}
    sentences = []
    for before, after in pairwise(results.contrasted_times(function)):
        is_same = algorithms[before["strategy"]] == algorithms[after["strategy"]]
        sentences.append(
            f"From {before['strategy']} to {after['strategy']} the algorithm "
            f"{'stays the same' if is_same else 'changes'}, and the time of "
            f"{function.name}({function.contrast_n}) goes from "
            f"{wording.duration(before['median_ns'])} to {wording.duration(after['median_ns'])}.")
    if sentences:
        yield Section("algorithm", "Is it the algorithm, or the tail position?",
                      " ".join(sentences), figures=[FigureKey("algorithm", function.name)])


def strategies_by_need(results: Results, function: Function) -> dict[str, list[str]]:
    constant = always_constant(results, function)
    finished = results.by_strategy("stack", function, n=function.typical_n, status="ok")
    # A byte or more of heap per level means that it keeps its frames there.
    keep_frames = [name for name in constant
                   if finished[name].get("peak_heap_bytes", 0) >= function.typical_n]
    return {
        "Nothing is left to do after the call":
            [name for name in constant if name not in keep_frames],
        "Work is left after the call, and input sets the depth": keep_frames,
        "Deep input may be refused":
            [name for name, record in results.largest_thresholds(function).items()
             if record["verdict"] == "refuses"],
        "You control the compiler's flags, and CI checks the growth":
            [name for name, growth in growth_classes(results, function).items()
             if growth == "constant" and name in finished and name not in constant],
    }


def advice_table(results: Results, function: Function) -> Table:
    by_name = {case.strategy.name: case for case in cases_of(results, function)}
    advised = [(need, by_name[name])
               for need, names in strategies_by_need(results, function).items()
               for name in results.ratios(function) if name in names]
    cases = [case for _, case in advised]
    if not cases:
        return Table("", [], [])
    columns = {
        "strategy": [case.name() for case in cases],
        "choose it if": [Cell(need) for need, _ in advised],
        f"repeated call, n = {wording.short_count(function.typical_n)}":
            [case.ratio() for case in cases],
        **deep_ratio_columns(cases),
    }
    return table_of_columns(f"When to choose each strategy, with its time at {results.main_build}",
                            columns,
                            f"Times are multiples of {function.baseline}'s, on {results.cpu}.")


def choice(results: Results, function: Function) -> Iterator[Section]:
    constant = always_constant(results, function)
    if constant:
        said = ("Where input sets the depth, choose one whose stack is constant in every build "
                f"measured, and does not count on the optimiser: {wording.listed(constant)}.")
    else:
        said = "No strategy here was seen to keep a constant stack without the optimiser's help."
    yield Section("choice", "Which strategy should I choose?", said,
                  tables=[advice_table(results, function)])
