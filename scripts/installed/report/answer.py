"""The tables of the report: the one that it opens with, and one for each strategy."""

from dataclasses import dataclass
from typing import Optional

from . import wording
from .results import Function, Record, Results, Strategy

OTHER_ALGORITHM = "* Another algorithm, so not the cost of a strategy."
MOST_ROWS_DRAWN = 24
TONES = {"fits": "good", "refuses": "good", "constant": "good", "logarithmic": "good",
         "inconclusive": "aside"}


@dataclass(frozen=True)
class Cell:
    text: str
    tone: str = ""  # good, grows, bad or aside


@dataclass(frozen=True)
class Table:
    title: str
    headings: list[str]
    rows: list[list[Cell]]
    note: str = ""

    def as_text(self) -> str:
        lines = [self.headings, *([cell.text for cell in row] for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines)]
        aligned = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        whole = [self.title, "", *aligned, *(["", self.note] if self.note else [])]
        return "\n".join(map(wording.printable, whole))


def tone_of(record: Optional[Record]) -> str:
    if record is None:
        return "aside"
    if record["status"] in wording.FAULTS:
        return "bad"
    return TONES.get(record.get("verdict") or record.get("growth") or record["status"], "grows")


def figure_cell(record: Optional[Record], field: str) -> Cell:
    if record is None or wording.failure(record):
        return Cell(wording.failure(record), tone_of(record))
    if field not in record:
        return Cell(wording.NOT_MEASURED, "aside")
    value = record[field]
    return Cell(wording.size(value) if field.endswith("_bytes") else f"{value:,}")


def time_cell(record: Optional[Record]) -> Cell:
    if record is None or wording.failure(record):
        return Cell(wording.failure(record), tone_of(record))
    if record.get("stateful"):
        return Cell("stateful", "aside")
    text = (wording.time_ratio(record) if record.get("ratio")
            else wording.duration(record["median_ns"]))
    return Cell(f"{text} *", "aside") if record.get("other_algorithm") else Cell(text)


@dataclass(frozen=True)
class Case:
    results: Results
    function: Function
    strategy: Strategy
    build: str

    def record(self, measure: str, **fields: object) -> Optional[Record]:
        return self.results.one(measure, self.function.name, strategy=self.strategy.name,
                                build=self.build, **fields)

    def typical(self, measure: str) -> Optional[Record]:
        return self.record(measure, n=self.function.typical_n)

    def time(self) -> Cell:
        return time_cell(self.typical("time"))

    def growth(self) -> Cell:
        if self.build in self.strategy.unavailable:
            return Cell(f"not in {self.build}", "aside")
        return Cell(wording.growth(self.record("growth")), tone_of(self.record("growth")))

    def threshold(self, stack: Optional[int]) -> Cell:
        record = self.record("threshold", stack_limit_bytes=stack)
        return Cell(wording.threshold(record), tone_of(record))


def holds_unoptimised(case: Case) -> Cell:
    build = case.results.unoptimised_build()
    usual = case.record("growth")
    plain = Case(case.results, case.function, case.strategy, build or "").record("growth")
    if usual is None or plain is None or wording.failure(usual) or wording.failure(plain):
        return Cell(wording.NOT_MEASURED, "aside")
    if usual.get("growth") == plain.get("growth"):
        return Cell("yes")
    return Cell(f"no: {plain.get('growth')}", tone_of(plain))


def worst_first(thresholds: list[Record]) -> list[Record]:
    order = ["overflows", "inconclusive", "refuses", "fits"]
    return sorted(thresholds, key=lambda record: order.index(record["verdict"]))


def program_table(results: Results, function: Function) -> Table:
    """A program has no strategies or builds to set side by side, so a row is a measurement."""
    thresholds = worst_first(results.select("threshold", function.name))[:MOST_ROWS_DRAWN]
    rows = [*([Cell(f"{wording.shape(r) or 'largest n'} on "
                    + wording.stack(r["stack_limit_bytes"])),
               Cell(wording.threshold(r), tone_of(r))] for r in thresholds),
            *([Cell("stack growth"), Cell(wording.growth(r), tone_of(r))]
              for r in results.select("growth", function.name)),
            *([Cell(f"peak stack at n = {r['n']:,}" if "n" in r else "peak stack"),
               figure_cell(r, "peak_stack_bytes")]
              for r in results.select("stack", function.name))]
    return Table(function.name, ["measure", "result"], rows)


def answer_for(results: Results, function: Function) -> Table:
    if results.of_programs:
        return program_table(results, function)
    build = results.main_build
    stack = next(iter(results.threshold_stacks(function)), results.stack_limit)
    cases = [Case(results, function, strategy, build) for strategy in function.strategies]
    notes = []
    if any((case.typical("time") or {}).get("other_algorithm") for case in cases):
        notes.append(OTHER_ALGORITHM)
    if results.ratios(function):
        notes.append(f"Times are on {results.cpu}; equal means too close to tell apart.")
    if not function.has_reference:
        notes.append("It has no reference: the strategies had to agree, "
                     "but nothing else checked them.")
    if function.prebuilt:
        notes.append(f"It links prebuilt code ({function.prebuilt}), which keeps its own flags in "
                     "every build.")
    return Table(
        title=f"{function.name} at {build}, n = {function.typical_n:,}"
              + (f", stack of {wording.size(stack)}" if stack else ""),
        headings=["strategy", f"time vs {function.baseline}", "stack growth", "heap", "largest n",
                  "same growth at -O0?"],
        rows=[[Cell(case.strategy.name), case.time(), case.growth(),
               figure_cell(case.typical("stack"), "peak_heap_bytes"), case.threshold(stack),
               holds_unoptimised(case)] for case in cases],
        note=" ".join(notes))


def strategy_table(results: Results, function: Function, strategy: Strategy) -> Table:
    """A row a measure and a column a build, which keeps it narrow beside the source."""
    cases = [Case(results, function, strategy, build) for build in results.build_names]
    rows = [
        [Cell("stack growth"), *(case.growth() for case in cases)],
        *([Cell(f"largest n on {wording.size(stack)}"), *(case.threshold(stack) for case in cases)]
          for stack in results.threshold_stacks(function)),
        [Cell(f"time vs {function.baseline}"), *(case.time() for case in cases)],
        *([Cell(label), *(figure_cell(case.typical(measure), field) for case in cases)]
          for label, measure, field in [("peak stack", "stack", "peak_stack_bytes"),
                                        ("peak heap", "stack", "peak_heap_bytes"),
                                        ("allocations", "stack", "allocations"),
                                        ("instructions", "instructions", "instructions")]),
    ]
    notes = [OTHER_ALGORITHM] if strategy.name in results.other_algorithms(function) else []
    notes += [f"No instruction count at {record['build']}: {record['cause']}."
              for record in results.select("instructions", function.name, strategy=strategy.name)
              if "cause" in record]
    return Table(f"At n = {function.typical_n:,}", ["", *results.build_names],
                 [row for row in rows if any(c.text != wording.NOT_MEASURED for c in row[1:])],
                 " ".join(notes))


def jump_or_call(case: Case) -> Cell:
    record = case.record("growth")
    if record is None:
        return Cell("unavailable", "aside")
    if record.get("growth") == "constant":
        return Cell("jump", tone_of(record))
    if record.get("growth") != "linear":
        return case.growth()
    return Cell(f"call, {wording.rounded(record['bytes_per_level'])} B", tone_of(record))


def gallery_table(results: Results, function: Function) -> Table:
    rows = [[Cell(strategy.name),
             *(jump_or_call(Case(results, function, strategy, build))
               for build in results.build_names)] for strategy in function.strategies]
    rows.sort(key=lambda row: sum(cell.tone == "grows" for cell in row))
    return Table("Which tail calls become jumps", ["form", *results.build_names], rows,
                 "A jump keeps the stack constant. A call costs that many bytes of stack a level.")


def language_table(results: Results) -> Table:
    """A row a strategy and a column a language, after the same function in C."""
    if not results.language_records:
        return Table("", [], [])
    first = results.language_records[0]
    function, stack = first["function"], first["stack_limit_bytes"]
    found = {(r["strategy"], r["build"]): r for r in results.language_records}
    strategies = list(dict.fromkeys(strategy for strategy, _ in found))
    in_c = [s.name for f in results.functions if f.name == function for s in f.strategies]
    strategies.sort(key=lambda name: in_c.index(name) if name in in_c else len(in_c))
    found.update({(r["strategy"], r["build"]): r for r in results.select(
        "threshold", function, build=results.main_build, stack_limit_bytes=stack)})
    builds = [*([results.main_build] if in_c else []), *(b["name"] for b in results.languages)]
    rows = [[Cell(strategy), *(Cell(wording.threshold(record), tone_of(record))
                               for record in (found.get((strategy, build)) for build in builds))]
            for strategy in strategies]
    return Table(f"The largest n of {function} in other languages, with a ulimit -s of "
                 f"{wording.size(stack)}", ["strategy", *builds], rows,
                 "Each runs on its default settings. A bare number is the last n before an "
                 "overflow. Where a JIT compiler makes the boundary vary, the figure is the "
                 "smallest n that was seen to overflow.")


def failures(results: Results) -> Table:
    """Each case that was wrong or crashed, once."""
    found = {(r["function"], r["strategy"], r["build"]): r for r in reversed(results.records)
             if r["status"] in wording.FAULTS}
    return Table("Wrong values and crashes", ["case", "status", "cause"],
                 [[Cell(" ".join(case)), Cell(record["status"], "bad"),
                   Cell(record.get("cause", ""))] for case, record in sorted(found.items())])
