"""The tutorial's questions about the stack."""

import re
from collections.abc import Iterator
from typing import Optional

from . import wording
from .case_cells import Case, cases_of
from .language_table import language_table
from .results import Function, Record, Results
from .section import FigureKey, Instruction, Listing, Section
from .source import Source
from .stepper import line_of, runs_of, contrasting_runs
from .table import Cell, Table, tone_of

# Both ABIs keep the stack pointer at a multiple of this, so every real frame is one too.
FRAME_ALIGNMENT = 16


def growth_classes(results: Results, function: Function,
                   build: Optional[str] = None) -> dict[str, str]:
    found = results.by_strategy("growth", function, build, status="ok")
    return {name: record["growth"] for name, record in found.items()}


def strategies(results: Results, function: Function) -> Iterator[Section]:
    sentences = ["A strategy is one way to write a function. All of them give the same value."]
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
    runs = contrasting_runs(runs_of(results, function))
    if not runs:
        return
    # The first of these is an ordinary recursion, if the results have one.
    run = runs[0]
    deepest = run.deepest()
    size = f", which take {wording.size(deepest.stack_bytes)}" if deepest.stack_bytes else ""
    yield Section(
        "frames", "What is a stack frame?",
        f"A call keeps its arguments, and the place to return to, in a frame on the stack. In "
        f"{run.strategy} at {run.build}, {deepest.stack[0]} has {len(deepest.stack)} frames at "
        f"its deepest point{size}. If the frames need more room than the stack has, the stack "
        "overflows and the program crashes.",
        figures=[FigureKey("frames", function.name)], has_stepper=True)


def frame_sizes_in_words(results: Results, function: Function, strategy: str) -> str:
    """Compares the strategy's stack per level without the optimiser and with it."""
    builds = results.plotted_builds()
    slopes = [record["bytes_per_level"] for build in builds
              for record in results.of_case("growth", function, strategy, build)
              if record.get("bytes_per_level")]
    if len(slopes) < 2:
        return ""
    said = (f" A level is one step of n. {strategy} takes {wording.rounded(slopes[0])} B per "
            f"level at {builds[0]} and {wording.rounded(slopes[1])} B at {builds[1]}")
    if slopes[1] % FRAME_ALIGNMENT:
        said += (". That is less than a whole frame, because the compiler inlines it into itself, "
                 "and several levels then share one frame")
    return said + "."


def verdicts_in_words(records: list[Record]) -> list[str]:
    """Every record is named or counted in exactly one sentence."""
    sentences = []
    fitting = []
    undecided = []
    for record in records:
        boundary = wording.boundary_of(record)
        if boundary and record["verdict"] == "overflows":
            sentences.append(f"{record['strategy']} overflows at n = {boundary.figure()}.")
        elif boundary and record["verdict"] == "refuses":
            sentences.append(f"{record['strategy']} stops at its depth limit, at n = "
                             f"{boundary.figure()}.")
        elif record["verdict"] == "fits":
            fitting.append(record["strategy"])
        else:
            undecided.append(record["strategy"])
    if fitting:
        sentences.append(f"{wording.listed(fitting)} completed every n that was tried.")
    if undecided:
        sentences.append(f"The runs did not settle the answer for {wording.listed(undecided)}.")
    return sentences


def unavailable_in_words(results: Results, function: Function) -> list[str]:
    """Names the strategies that a figure of the main build has to leave out."""
    return [f"{strategy.name} is not shown, because {results.main_build} cannot compile it."
            for strategy in function.strategies if results.main_build in strategy.unavailable]


def depth(results: Results, function: Function) -> Iterator[Section]:
    records = list(results.largest_thresholds(function).values())
    stack = results.largest_stack(function)
    if not records or not stack:
        return
    said = " ".join([f"These runs had a stack of {wording.size(stack)}, at {results.main_build}.",
                     *verdicts_in_words(records), *unavailable_in_words(results, function)])
    overflowing = [record["strategy"] for record in records if record["verdict"] == "overflows"]
    if overflowing:
        said += frame_sizes_in_words(results, function, overflowing[0])
    yield Section("depth", "How deep can each strategy go?", said,
                  figures=[FigureKey("limits", function.name)])


def source_of(function: Function, record: Record) -> Source:
    sources = {strategy.name: strategy.source for strategy in function.strategies}
    return Source(sources[record["strategy"]])


def inlining_in_words(function: Function, record: Record) -> str:
    """Says so if the loop in this machine code lies in another function than its source does."""
    source = source_of(function, record)
    functions_in_loop = []
    # The loop ends in a jump such as "32  jne 20 <run+0x20>", and starts at that jump's target.
    jump_back = None
    for instruction in reversed(record["lines"]):
        if not jump_back and instruction.get("mark") == "jump-back":
            jump_back = re.search(r"(?P<address>\w+) <(?P<routine>\w+)", instruction["text"])
        if not jump_back:
            continue
        line = line_of(instruction)
        if source.has(line):
            functions_in_loop.append(source.function_name_at(line))
        if instruction["text"].split()[0] == jump_back["address"]:
            break
    if not jump_back:
        return ""
    routine = jump_back["routine"]
    inlined = [name for name in dict.fromkeys(functions_in_loop) if name and name != routine]
    if not inlined:
        return ""
    return (f"There the compiler has also inlined {wording.listed(inlined)} into {routine}, which "
            f"means that it copied the code in place of the call. So that listing shows {routine}.")


def listing_of(function: Function, record: Record) -> Listing:
    source = source_of(function, record)
    instructions = []
    previous_line = None
    for instruction in record["lines"]:
        line = line_of(instruction)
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
    sentences = ["When nothing is left to do after a call, the compiler may jump instead of "
                 "calling, and so reuse the frame. The listings show the machine code beside its "
                 "source, with the call or the jump marked."]
    for record in records:
        strategy, build = record["strategy"], record["build"]
        calls_itself = any(line.get("mark") == "call" for line in record["lines"])
        growth = results.one("growth", function.name, strategy=strategy, build=build)
        action = "calls itself" if calls_itself else "jumps back"
        sentences.append(f"At {build}, {strategy} {action}, and its stack is "
                         f"{wording.growth(growth)}.")
        sentences.append(inlining_in_words(function, record))
    yield Section("jump", "How does a tail call become a jump?", " ".join(filter(None, sentences)),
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
                 "A jump keeps the stack constant. The figure beside a call is the stack that it "
                 "takes per level.")


def lost_tail_calls(results: Results, function: Function) -> Iterator[Section]:
    classes = growth_classes(results, function)
    if not classes:
        return
    calls = [name for name, growth in classes.items() if growth == "linear"]
    which = f": {wording.listed(calls)}" if calls else ""
    yield Section("lost", "How is a tail call lost?",
                  "A call can become a jump only if nothing needs the caller's frame. At "
                  f"{results.main_build}, the call is still a call in {len(calls)} of these "
                  f"{len(classes)} ways to write it{which}.",
                  tables=[gallery_table(results, function)])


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
        sentences.append("A plain tail call went as deep as it was tried in "
                         f"{wording.listed(fitting)}.")
    if limited:
        sentences.append("A plain tail call runs out of stack, or stops at a depth limit, in "
                         f"{wording.listed(limited)}.")
    yield Section("languages", "Is it the same in other languages?", " ".join(sentences),
                  tables=[language_table(results)])
