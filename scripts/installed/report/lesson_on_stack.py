"""The lesson's questions about the stack."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Optional

from . import wording
from .answer import Cell, Table, cases_of, gallery_table
from .language_table import language_table
from .results import Function, Record, Results
from .section import Instruction, Listing, Section, figure_for
from .source import Source
from .stepper import runs_of, three_kinds


def classes(results: Results, function: Function, build: Optional[str] = None) -> dict[str, str]:
    found = results.by_strategy("growth", function, build, status="ok")
    return {name: record["growth"] for name, record in found.items()}


def strategies(results: Results, function: Function) -> Iterator[Section]:
    rows = [[case.name(), Cell(case.strategy.summary)] for case in cases_of(results, function)]
    meaning = f" {function.name}(n): {function.summary}." if function.summary else " one function."
    yield Section("strategies", "What is being compared?",
                  f"Each strategy is another way to write{meaning} "
                  f"{'' if function.heading else function.idea} A call is a tail call if nothing "
                  "is left to do after it. A build is a compiler with its flags: -O0 turns the "
                  "optimiser off, and -O2 turns it on.",
                  tables=[Table(f"The strategies for {function.name}", ["strategy", "what it is"],
                                rows)])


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
    ends.append(f"{fitting} of the {len(found)} strategies met no limit, as far as they were run")
    stack = next(iter(found.values()))["stack_limit_bytes"]
    yield Section("depth", "How deep can each strategy go?",
                  f"On a stack of {wording.size(stack)}, {wording.listed(ends)}."
                  + "".join(inlining(results, function, r["strategy"]) for r in exact[:1]),
                  figures=[figure_for("stack", function), figure_for("depth", function)])


def listing_of(function: Function, record: Record) -> Listing:
    source = Source(next(s.source for s in function.strategies if s.name == record["strategy"]))
    numbers = [each.get("line", 0) - 1 for each in record["lines"]]
    return Listing(f"{record['strategy']} at {record['build']}", [
        Instruction(source.lines[line].strip() if source.has(line) and line != before else "",
                    each["text"], each.get("mark", ""))
        for each, line, before in zip(record["lines"], numbers, [-1, *numbers])])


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
                      + " ".join(map(story, listings)),
                      listings=[listing_of(function, record) for record in listings])


def lost(results: Results, function: Function) -> Iterator[Section]:
    found = classes(results, function)
    calls = [name for name, growth in found.items() if growth == "linear"]
    if found:
        yield Section("lost", "How is a tail call lost?",
                      "A call can become a jump only if nothing needs the caller's frame. At "
                      f"{results.main_build}, {len(calls)} of these {len(found)} forms stay calls"
                      + (f": {wording.listed(calls)}." if calls else "."),
                      tables=[gallery_table(results, function)])


def builds_to_time(results: Results, function: Function, builds: list[str]) -> list[str]:
    """The main build and, for each strategy that it lacks, the first at -O2 that has it."""
    wanted = [results.main_build]
    for strategy in function.strategies:
        if results.main_build in strategy.unavailable:
            wanted += [b for b in builds if "O2" in b and b not in strategy.unavailable][:1]
    return [build for build in builds if build in wanted]


def own_question(results: Results, function: Function) -> Iterator[Section]:
    """A function that brings a question of its own."""
    builds = [build for build in results.build_names if classes(results, function, build)]
    timed = builds_to_time(results, function, builds)
    unoptimised = [build for build in builds if build == results.unoptimised_build()]
    shown = list(dict.fromkeys(unoptimised + timed))
    rows = [[case.name(), Cell(case.strategy.summary),
             *(replace(case, build=build).growth() for build in shown),
             *(replace(case, build=build).time() for build in timed)]
            for case in cases_of(results, function)]
    if builds:
        yield Section(f"question-{results.functions.index(function)}", function.heading,
                      function.idea, tables=[Table(
                          f"{function.name}: {function.summary}",
                          ["strategy", "what it is", *(f"stack at {build}" for build in shown),
                           *(f"time at {build}" for build in timed)], rows,
                          f"Times are multiples of {function.baseline}'s at n = "
                          f"{function.typical_n:,}, on {results.cpu}.")])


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
