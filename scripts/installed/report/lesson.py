"""The textbook's report: a series of questions, each answered from the results.

A question that the results cannot answer is left out.
"""

from collections.abc import Iterator
from typing import Optional

from . import wording
from .answer import Cell, Table, answer_for, gallery_table, language_table
from .results import Function, Record, Results
from .section import Section, figure_for
from .stepper import runs_of, three_kinds
from .time_figures import contrasted


def classes(results: Results, function: Function, build: Optional[str] = None) -> dict[str, str]:
    found = results.by_strategy("growth", function, build, status="ok")
    return {name: record["growth"] for name, record in found.items()}


def frames(results: Results, function: Function) -> Iterator[Section]:
    for run in three_kinds(runs_of(results, function))[:1]:
        deepest = run.deepest()
        size = f", which take {wording.size(deepest.stack_bytes)}" if deepest.stack_bytes else ""
        yield Section(
            "frames", "What is a stack frame?",
            f"A call keeps its arguments, and the place to return to, in a frame on the stack. In "
            f"{run.strategy} at {run.build}, {deepest.stack[0]} has {len(deepest.stack)} of them "
            f"open at its deepest{size}.",
            figures=[figure_for("frames", function)], has_stepper=True)


def inlining(results: Results, function: Function, name: str) -> str:
    plain = results.unoptimised_build()
    slopes = [results.by_strategy("growth", function, build).get(name, {}).get("bytes_per_level")
              for build in (plain, results.main_build)]
    if not plain or not slopes[0] or not slopes[1] or plain == results.main_build:
        return ""
    said = (f" A level of {name} takes {wording.rounded(slopes[0])} B at {plain} and "
            f"{wording.rounded(slopes[1])} B at {results.main_build}")
    # A real frame is a whole number of 16 bytes.
    return said + (", where the compiler inlines it into itself, so that several levels share a "
                   "frame." if slopes[1] % 16 else ".")


def depth(results: Results, function: Function) -> Iterator[Section]:
    found = results.largest_thresholds(function)
    if not found:
        return
    exact = [r for r in found.values() if r["verdict"] == "overflows" and r["status"] == "exact"]
    fitting = sum(record["verdict"] == "fits" for record in found.values())
    ends = [f"{r['strategy']} overflows at n = {r['overflows_at']:,}" for r in exact[:2]]
    ends.append(f"{fitting} of the {len(found)} strategies fit as far as they were run")
    stack = next(iter(found.values()))["stack_limit_bytes"]
    yield Section("depth", "How deep can each strategy go?",
                  f"On a stack of {wording.size(stack)}, {wording.listed(ends)}."
                  + "".join(inlining(results, function, r["strategy"]) for r in exact[:1]),
                  figures=[figure_for("stack", function), figure_for("depth", function)])


def jump(results: Results, function: Function) -> Iterator[Section]:
    builds = dict.fromkeys(filter(None, [results.unoptimised_build(), results.main_build]))
    listings = [r for build in builds for r in results.by_strategy("asm", function, build).values()
                if r.get("lines")]

    def story(listing: Record) -> str:
        calls = any(line.get("mark") == "call" for line in listing["lines"])
        growth = results.by_strategy("growth", function, listing["build"]).get(listing["strategy"])
        return (f"At {listing['build']}, {listing['strategy']} "
                f"{'calls itself' if calls else 'jumps back'}, and its stack is "
                f"{wording.growth(growth)}.")

    if listings:
        yield Section("jump", "How does a tail call become a jump?",
                      "When nothing is left to do after a call, the compiler may reuse the frame. "
                      + " ".join(map(story, listings)), listings=listings)


def lost(results: Results, function: Function) -> Iterator[Section]:
    found = classes(results, function)
    calls = [name for name, growth in found.items() if growth == "linear"]
    if found:
        yield Section("lost", "How is a tail call lost?",
                      "A call can become a jump only if nothing needs the caller's frame. At "
                      f"{results.main_build}, {len(calls)} of these {len(found)} forms stay calls"
                      + (f": {wording.listed(calls)}." if calls else "."),
                      tables=[gallery_table(results, function)])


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
    said = (f"Against {function.baseline} on {function.name} at {results.main_build}, on "
            f"{results.cpu}: "
            f"{cost_in(function, ways or [n for n in ratios if n != function.baseline])}.")
    figures = [figure_for("cost", function), figure_for("time", function)]
    for words in results.functions:
        shared = [name for name in ways if name in results.ratios(words)]
        if words.machine_words and words is not function and shared:
            said += (f" On machine words, where no bignum work hides the cost of control "
                     f"({words.name}): {cost_in(words, shared)}.")
            figures.append(figure_for("cost", words))
    yield Section("cost", "What do the ways out cost?", said, figures=figures)


def speed_up(before: Record, after: Record) -> str:
    both = before, after
    if all(record.get("ratio") for record in both) and (
            max(r["ratio_low"] for r in both) <= min(r["ratio_high"] for r in both)):
        return "about as fast"
    digits = min(2, *(record.get("ratio_digits", 2) for record in both))
    return f"{wording.rounded(before['median_ns'] / after['median_ns'], digits)} times as fast"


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


def languages(results: Results) -> Iterator[Section]:
    if not results.language_records:
        return
    tail = [s.name for f in results.functions for s in f.strategies
            if s.declared_growth == "constant-if-optimised"
            and f.name == results.language_records[0]["function"]][:1]
    found = [record for record in results.language_records if record["strategy"] in tail]
    groups = [("A plain tail call fits in", [r["build"] for r in found if r["verdict"] == "fits"]),
              ("It meets a limit in",
               [r["build"] for r in found if r["verdict"] in ("overflows", "refuses")])]
    yield Section("languages", "Is it the same in other languages?",
                  " ".join(f"{claim} {wording.listed(names)}." for claim, names in groups if names),
                  tables=[language_table(results)])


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
    rows = [[Cell(need), Cell(", ".join(f"{name} ({wording.time_ratio(ratios[name])})"
                                        for name in ratios if name in names))]
            for need, names in needs if set(names) & set(ratios)]
    advice = Table(f"Strategies that did not overflow at {results.main_build}, the cheapest "
                   f"first, on {results.cpu}",
                   ["If", "choose from"], rows)
    said = (f"Where input sets the depth, choose one whose stack is constant in every build "
            f"measured, and does not count on the optimiser: {wording.listed(sturdy)}."
            if sturdy else "No strategy here was seen to keep a constant stack without the "
            "optimiser's help.")
    yield Section("choice", "Which strategy should I choose?", said,
                  tables=[advice, answer_for(results, function)])


def lesson_for(results: Results) -> list[Section]:
    main = results.headline
    return [*frames(results, main), *depth(results, main), *jump(results, main),
            *(s for f in results.functions if f.gallery for s in lost(results, f)),
            *costs(results, main), *(s for f in results.functions for s in algorithm(results, f)),
            *languages(results), *choice(results, main)]
