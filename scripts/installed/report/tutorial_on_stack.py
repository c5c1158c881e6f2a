"""The tutorial's questions about the stack."""

from collections.abc import Iterator
from typing import Optional

from . import wording
from .case_cells import Case, cases_of
from .language_table import language_table
from .results import Function, Record, Results
from .section import FigureKey, Instruction, Listing, Section
from .source import Source
from .stepper import runs_of, three_kinds
from .table import Cell, Table, tone_of

# Both ABIs keep the stack pointer at a multiple of this, so every real frame is one too.
FRAME_ALIGNMENT = 16


def growth_classes(results: Results, function: Function,
                   build: Optional[str] = None) -> dict[str, str]:
    found = results.by_strategy("growth", function, build, status="ok")
    return {name: record["growth"] for name, record in found.items()}


def strategies(results: Results, function: Function) -> Iterator[Section]:
    sentences = ["Each strategy is another way to write one function."]
    if function.summary:
        sentences.append(f"This tutorial follows {function.name}(n): {function.summary}.")
    # A function with a heading has a section of its own, which opens with its idea.
    if function.idea and not function.heading:
        sentences.append(function.idea)
    sentences.append("A call is a tail call if nothing is left to do after it. A build is a "
                     "compiler with its flags: -O0 turns the optimiser off, and -O2 turns it on.")
    rows = [[case.name(), Cell(case.strategy.summary)] for case in cases_of(results, function)]
    yield Section("strategies", "What is being compared?", " ".join(sentences),
                  tables=[Table(f"The strategies for {function.name}", ["strategy", "what it is"],
                                rows)])


def frames(results: Results, function: Function) -> Iterator[Section]:
    runs = three_kinds(runs_of(results, function))
    if not runs:
        return
    run = runs[0]
    deepest = run.deepest()
    size = f", which take {wording.size(deepest.stack_bytes)}" if deepest.stack_bytes else ""
    yield Section(
        "frames", "What is a stack frame?",
        f"A call keeps its arguments, and the place to return to, in a frame on the stack. In "
        f"{run.strategy} at {run.build}, {deepest.stack[0]} has {len(deepest.stack)} of them "
        f"open at its deepest{size}.",
        figures=[FigureKey("frames", function.name)], has_stepper=True)


def frame_sizes_in_words(results: Results, function: Function, strategy: str) -> str:
    """Compares the strategy's stack per level without the optimiser and with it."""
    builds = results.plotted_builds()
    slopes = [record["bytes_per_level"] for build in builds
              for record in results.of_case("growth", function, strategy, build)
              if record.get("bytes_per_level")]
    if len(slopes) < 2:
        return ""
    said = (f" {strategy} takes {wording.rounded(slopes[0])} B per level at {builds[0]} and "
            f"{wording.rounded(slopes[1])} B at {builds[1]}")
    if slopes[1] % FRAME_ALIGNMENT:
        said += ", where the compiler inlines it into itself, so that several levels share a frame"
    return said + "."


def depth(results: Results, function: Function) -> Iterator[Section]:
    records = list(results.largest_thresholds(function).values())
    stack = results.largest_stack(function)
    if not records or not stack:
        return
    exact = [record for record in records
             if record["verdict"] == "overflows" and record["status"] == "exact"]
    fitting = [record for record in records if record["verdict"] == "fits"]
    clauses = [f"{record['strategy']} overflows at n = {record['overflows_at']:,}"
               for record in exact[:2]]
    clauses.append(f"{len(fitting)} of the {len(records)} strategies met no limit, as far as they "
                   "were run")
    said = f"On a stack of {wording.size(stack)}, {wording.listed(clauses)}."
    if exact:
        said += frame_sizes_in_words(results, function, exact[0]["strategy"])
    yield Section("depth", "How deep can each strategy go?", said,
                  figures=[FigureKey("limits", function.name)])


def listing_of(function: Function, record: Record) -> Listing:
    sources = {strategy.name: strategy.source for strategy in function.strategies}
    source = Source(sources[record["strategy"]])
    instructions = []
    previous_line = None
    for instruction in record["lines"]:
        line = instruction.get("line", 0) - 1
        starts_a_line = source.has(line) and line != previous_line
        instructions.append(Instruction(source.lines[line].strip() if starts_a_line else "",
                                        instruction["text"], instruction.get("mark", "")))
        previous_line = line
    return Listing(f"{record['strategy']} at {record['build']}", instructions)


def jump(results: Results, function: Function) -> Iterator[Section]:
    records = [record for build in results.plotted_builds()
               for record in results.by_strategy("asm", function, build).values()
               if record.get("lines")]
    if not records:
        return
    sentences = ["When nothing is left to do after a call, the compiler may reuse the frame."]
    for record in records:
        strategy, build = record["strategy"], record["build"]
        calls_itself = any(line.get("mark") == "call" for line in record["lines"])
        growth = results.one("growth", function.name, strategy=strategy, build=build)
        sentences.append(f"At {build}, {strategy} "
                         f"{'calls itself' if calls_itself else 'jumps back'}, and its stack is "
                         f"{wording.growth(growth)}.")
    yield Section("jump", "How does a tail call become a jump?", " ".join(sentences),
                  listings=[listing_of(function, record) for record in records])


def jump_or_call(case: Case) -> Cell:
    record = case.record("growth")
    if record is None:
        return Cell("unavailable", "aside")
    if record.get("growth") == "constant":
        return Cell("jump", tone_of(record))
    if record.get("growth") == "linear":
        return Cell(f"call, {wording.rounded(record['bytes_per_level'])} B", tone_of(record))
    return case.growth()


def gallery_table(results: Results, function: Function) -> Table:
    """The forms that most often become jumps come first."""
    rows = [[case.name(), *(jump_or_call(case.in_build(build)) for build in results.build_names)]
            for case in cases_of(results, function)]
    rows.sort(key=lambda row: [cell.tone for cell in row].count("grows"))
    return Table("Which tail calls become jumps", ["form", *results.build_names], rows,
                 "A jump keeps the stack constant. A call takes that many bytes of stack per "
                 "level.")


def lost_tail_calls(results: Results, function: Function) -> Iterator[Section]:
    classes = growth_classes(results, function)
    if not classes:
        return
    calls = [name for name, growth in classes.items() if growth == "linear"]
    which = f": {wording.listed(calls)}" if calls else ""
    yield Section("lost", "How is a tail call lost?",
                  "A call can become a jump only if nothing needs the caller's frame. At "
                  f"{results.main_build}, {len(calls)} of these {len(classes)} forms stay "
                  f"calls{which}.", tables=[gallery_table(results, function)])


def builds_to_time(results: Results, function: Function, builds: list[str]) -> list[str]:
    """The main build and, for each strategy that it lacks, the first build at -O2 that has it."""
    wanted = [results.main_build]
    for strategy in function.strategies:
        if results.main_build in strategy.unavailable:
            others = [build for build in builds
                      if "O2" in build and build not in strategy.unavailable]
            wanted += others[:1]
    return [build for build in builds if build in wanted]


def own_question(results: Results, function: Function) -> Iterator[Section]:
    """For a function whose spec has a heading and an idea."""
    builds = [build for build in results.build_names if growth_classes(results, function, build)]
    if not builds:
        return
    timed = builds_to_time(results, function, builds)
    unoptimised = [build for build in builds if build == results.unoptimised_build()]
    shown = list(dict.fromkeys(unoptimised + timed))
    headings = ["strategy", "what it is", *(f"stack at {build}" for build in shown),
                *(f"time at {build}" for build in timed)]
    rows = [[case.name(), Cell(case.strategy.summary),
             *(case.in_build(build).growth() for build in shown),
             *(case.in_build(build).ratio() for build in timed)]
            for case in cases_of(results, function)]
    note = (f"Times are multiples of {function.baseline}'s at n = {function.typical_n:,}, on "
            f"{results.cpu}.")
    yield Section(f"question-{results.place_of(function)}", function.heading, function.idea,
                  tables=[Table(f"{function.name}: {function.summary}", headings, rows, note)])


def languages(results: Results) -> Iterator[Section]:
    if not results.language_records:
        return
    function = results.function_named(results.language_records[0]["function"])
    # The first strategy whose stack depends on the optimiser is the plain tail call.
    tail_calls = [strategy.name for strategy in function.strategies
                  if strategy.declared_growth == "constant-if-optimised"]
    verdicts = {record["build"]: record["verdict"] for record in results.language_records
                if record["strategy"] in tail_calls[:1]}
    fitting = [name for name, verdict in verdicts.items() if verdict == "fits"]
    limited = [name for name, verdict in verdicts.items() if verdict in ("overflows", "refuses")]
    sentences = []
    if fitting:
        sentences.append(f"A plain tail call fits in {wording.listed(fitting)}.")
    if limited:
        sentences.append(f"A plain tail call meets a limit in {wording.listed(limited)}.")
    yield Section("languages", "Is it the same in other languages?", " ".join(sentences),
                  tables=[language_table(results)])
