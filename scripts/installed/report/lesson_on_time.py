"""The lesson's questions about time, and its advice."""

from collections.abc import Iterator

from . import wording
from .answer import BUSY, Cell, Table, answer_for, cases_of, timings
from .lesson_on_stack import classes
from .results import Function, Record, Results, was_busy
from .section import Section, figure_for
from .time_figures import contrasted, times_by_n

SMALLEST_DIFFERENCE = 0.01


def always_constant(results: Results, function: Function) -> list[str]:
    """In every build that has the strategy, at a typical n, and with no help from the optimiser."""
    growth = [classes(results, function, build) for build in results.build_names]
    needs_help = {s.name for s in function.strategies
                  if s.declared_growth == "constant-if-optimised"}
    ran = results.by_strategy("stack", function, n=function.typical_n, status="ok")
    return [name for name in classes(results, function) if name in ran and name not in needs_help
            and all(found.get(name, "constant") == "constant" for found in growth)]


def costs(results: Results, function: Function) -> Iterator[Section]:
    def cost_in(each: Function, names: list[str]) -> str:
        ratios = results.ratios(each)
        return wording.listed([f"{name} {wording.time_ratio(ratios[name])}" for name in names])

    ratios, sturdy = results.ratios(function), always_constant(results, function)
    ways = [s.name for s in function.strategies
            if s.name in ratios and s.name in sturdy and s.name != function.baseline]
    if len(ratios) < 2:
        return
    said = (f"Against {function.baseline} on {function.name} at {results.main_build}, with n = "
            f"{function.typical_n:,}, on {results.cpu}: "
            f"{cost_in(function, ways or [n for n in ratios if n != function.baseline])}.")
    figures = [figure_for("cost", function)]
    for words in results.functions:
        shared = [name for name in ways if name in results.ratios(words)]
        if words.machine_words and words is not function and shared:
            said += (f" On machine words, where no bignum work hides the cost of control "
                     f"({words.name}): {cost_in(words, shared)}.")
            figures.append(figure_for("cost", words))
    yield Section("cost", "What do the ways out cost?", said, figures=figures)


def first_calls(results: Results, function: Function) -> list[tuple[Record, Record]]:
    """Each strategy's repeated call and first call, at the largest n that has both."""
    pairs = [[(warm, cold) for warm in times_by_n(results, function, s.name, "time")
              for cold in times_by_n(results, function, s.name, "cold-time")
              if warm["n"] == cold["n"]]
             for s in function.strategies if s.name in results.ratios(function)]
    return [found[-1] for found in pairs if found]


def a_level(record: Record) -> str:
    return f"{wording.rounded(record['median_ns'] / record['n'], 2)} ns"


def cost_of_depth(results: Results, function: Function) -> Iterator[Section]:
    if len({record["n"] for record in results.select("time", function.name)}) < 2:
        return
    said = "A time at one n is not the cost of a strategy: a deep recursion outgrows the caches."
    pairs = first_calls(results, function)
    for warm, cold in [pair for pair in pairs if pair[1].get("page_faults")][:1]:
        said += (" And it usually runs once, on memory that was never touched. The kernel then "
                 f"steps in at each new page: a page fault. At n = {cold['n']:,}, a level of "
                 f"{cold['strategy']} takes {a_level(warm)} in a repeated call, and "
                 f"{a_level(cold)} in the first, which has {cold['page_faults']:,} faults.")
    names = {case.strategy.name: case.name() for case in cases_of(results, function)}
    rows = [[names[cold["strategy"]], Cell(f"{cold['n']:,}"), Cell(a_level(warm)),
             Cell(a_level(cold)), Cell(f"{cold.get('page_faults', 0):,}")] for warm, cold in pairs]
    yield Section("cost-of-depth", "What does depth cost?", said,
                  figures=[figure_for("time", function)],
                  tables=[Table(f"Time a level at {results.main_build}, on {results.cpu}",
                                ["strategy", "largest n timed", "repeated call", "first call",
                                 "its page faults"], rows,
                                BUSY * was_busy(record for pair in pairs for record in pair))])


def speed_up(before: Record, after: Record) -> str:
    both = before, after
    is_paired = all(record.get("ratio") for record in both)
    gain = before["ratio"] / after["ratio"] if is_paired else (
        before["median_ns"] / after["median_ns"])
    if abs(gain - 1) < SMALLEST_DIFFERENCE or is_paired and (
            max(r["ratio_low"] for r in both) <= min(r["ratio_high"] for r in both)):
        return "equally fast"
    return f"{wording.rounded(gain, 3 if 0.9 < gain < 1.1 else 2)} times as fast"


def algorithm(results: Results, function: Function) -> Iterator[Section]:
    records = contrasted(results, function)
    algorithms = {strategy.name: strategy.algorithm for strategy in function.strategies}
    steps = []
    for before, after in zip(records, records[1:]):
        same = algorithms[before["strategy"]] == algorithms[after["strategy"]]
        steps.append(f"From {before['strategy']} to {after['strategy']} the algorithm "
                     f"{'stays' if same else 'changes'}, and {function.name} runs "
                     f"{speed_up(before, after)}.")
    if steps:
        yield Section("algorithm", "Is it the algorithm, or the tail position?", " ".join(steps),
                      figures=[figure_for("algorithm", function)])


def choice(results: Results, function: Function) -> Iterator[Section]:
    ratios, sturdy = results.ratios(function), always_constant(results, function)
    growth, verdicts = classes(results, function), results.largest_thresholds(function)
    heap = results.by_strategy("stack", function, n=function.typical_n, status="ok")
    keeps_frames = [name for name in sturdy if heap.get(name, {}).get("peak_heap_bytes", 0)
                    >= function.typical_n]
    needs = [
        ("Nothing is left to do after the call", [n for n in sturdy if n not in keeps_frames]),
        ("Work is left after the call, and input sets the depth", keeps_frames),
        ("Deep input may be refused",
         [n for n, r in verdicts.items() if r["verdict"] == "refuses"]),
        ("You control the compiler's flags, and CI checks the growth",
         [n for n in growth if growth[n] == "constant" and n in heap and n not in sturdy]),
    ]
    cases = {case.strategy.name: case for case in cases_of(results, function)}
    rows = [[cases[name].name(), Cell(need), *cases[name].times()]
            for need, names in needs for name in ratios if name in names]
    advice = Table(f"Strategies that did not overflow at {results.main_build}",
                   ["strategy", "choose it if", *timings(results, function)], rows,
                   f"Times are multiples of {function.baseline}'s, on {results.cpu}.")
    said = (f"Where input sets the depth, choose one whose stack is constant in every build "
            f"measured, and does not count on the optimiser: {wording.listed(sturdy)}."
            if sturdy else "No strategy here was seen to keep a constant stack without the "
            "optimiser's help.")
    yield Section("choice", "Which strategy should I choose?", said,
                  tables=[advice, answer_for(results, function)])
