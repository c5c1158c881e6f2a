"""The tables of the report: the one that it opens with, and one for each strategy."""

from dataclasses import dataclass, replace
from typing import Optional

from . import wording
from .results import FAULTS, Function, Record, Results, Strategy, was_busy

OTHER_ALGORITHM = "* Another algorithm, so not the cost of a strategy."
BUSY = "The machine was busy, so some of these times are less exact."
SHORT_FAILURES = {"stack-overflow": "overflows", "stack-limit": "refuses"}
WORST_FIRST = ["overflows", "inconclusive", "refuses", "fits"]
MOST_ROWS_DRAWN = 24
TONES = {"fits": "good", "refuses": "good", "stack-limit": "good", "constant": "good",
         "logarithmic": "good", "inconclusive": "aside"}


@dataclass(frozen=True)
class Cell:
    text: str
    tone: str = ""  # good, grows, bad or aside
    link: str = ""  # an anchor in the page


@dataclass(frozen=True)
class Table:
    title: str
    headings: list[str]
    rows: list[list[Cell]]
    note: str = ""
    is_folded: bool = False

    def as_text(self) -> str:
        lines = [self.headings, *([cell.text for cell in row] for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines)]
        aligned = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        whole = [self.title, "", *aligned, *(["", self.note] if self.note else [])]
        return "\n".join(map(wording.printable, whole))


def tone_of(record: Optional[Record]) -> str:
    if record is None:
        return "aside"
    if record["status"] in FAULTS:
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
        return Cell(SHORT_FAILURES.get(wording.failure(record), wording.failure(record)),
                    tone_of(record))
    if record.get("stateful"):
        return Cell("stateful", "aside")
    text = (wording.time_ratio(record) if record.get("ratio")
            else wording.duration(record["median_ns"]))
    return Cell(f"{text} *", "aside") if record.get("other_algorithm") else Cell(text)


def timings(results: Results, function: Function) -> dict[str, tuple[str, int]]:
    """The columns of time, by heading: a shallow n and, if it was timed, a deep one and a first
    call."""
    def column(label: str, measure: str, n: int) -> dict[str, tuple[str, int]]:
        was_timed = results.select(measure, function.name, n=n, build=results.main_build)
        return {f"{label}, n = {wording.short_count(n)}": (measure, n)} if was_timed else {}

    deep = column("time", "time", function.deep_n)
    cold = column("first call", "cold-time", function.deep_n if deep else function.typical_n)
    if not deep and not cold:
        return {f"time vs {function.baseline}": ("time", function.typical_n)}
    return {**column("time", "time", function.typical_n), **deep, **cold}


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

    def name(self) -> Cell:
        return Cell(self.strategy.name,
                    link=self.results.source_anchor(self.function, self.strategy.name))

    def time(self) -> Cell:
        return time_cell(self.typical("time"))

    def times(self) -> list[Cell]:
        return [time_cell(self.record(measure, n=n))
                for measure, n in timings(self.results, self.function).values()]

    def heap(self) -> Cell:
        """It grows if it gains a byte or more for each step of n."""
        cell = figure_cell(self.typical("stack"), "peak_heap_bytes")
        runs = [r for r in self.results.select("stack", self.function.name, build=self.build,
                                               strategy=self.strategy.name)
                if "peak_heap_bytes" in r]
        if cell.tone or len(runs) < 2:
            return cell
        gained, steps = (runs[-1][field] - runs[0][field] for field in ("peak_heap_bytes", "n"))
        return Cell(f"grows: {cell.text}", "grows") if gained >= steps else Cell(cell.text, "good")

    def growth(self) -> Cell:
        if self.build in self.strategy.unavailable:
            return Cell(f"not in {self.build}", "aside")
        return Cell(wording.growth(self.record("growth")), tone_of(self.record("growth")))

    def threshold(self, stack: Optional[int]) -> Cell:
        record = self.record("threshold", stack_limit_bytes=stack)
        return Cell(wording.threshold(record), tone_of(record))


def cases_of(results: Results, function: Function) -> list[Case]:
    return [Case(results, function, strategy, results.main_build)
            for strategy in function.strategies]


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
    return sorted(thresholds, key=lambda record: WORST_FIRST.index(record["verdict"]))


def program_table(results: Results, function: Function) -> Table:
    """A program has no strategies or builds to set side by side, so a row is a measurement."""
    thresholds = worst_first(results.select("threshold", function.name))[:MOST_ROWS_DRAWN]
    rows = [*([Cell(f"{wording.shape(r) or 'verdict'} on "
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
    cases = cases_of(results, function)
    notes = []
    if any((case.typical("time") or {}).get("other_algorithm") for case in cases):
        notes.append(OTHER_ALGORITHM)
    if results.ratios(function):
        notes.append(f"Times are multiples of {function.baseline}'s, on {results.cpu}; equal "
                     "means within 1%, or too close to tell apart.")
    if was_busy(record for measure, n in timings(results, function).values()
                for record in results.select(measure, function.name, n=n, build=build)):
        notes.append(BUSY)
    if not function.has_reference:
        notes.append("It has no reference: the strategies had to agree, "
                     "but nothing else checked them.")
    if function.prebuilt:
        notes.append(f"It links prebuilt code ({function.prebuilt}), which keeps its own flags in "
                     "every build.")
    return Table(
        title=f"{function.name} at {build}, n = {function.typical_n:,}"
              + (f", stack of {wording.size(stack)}" if stack else ""),
        headings=["strategy", *timings(results, function), "stack growth", "heap", "how deep",
                  "same at -O0?"],
        rows=[[case.name(), *case.times(), case.growth(), case.heap(), case.threshold(stack),
               holds_unoptimised(case)] for case in cases],
        note=" ".join(notes))


def strategy_table(results: Results, function: Function, strategy: Strategy) -> Table:
    """A row a measure and a column a build, which keeps it narrow beside the source."""
    cases = [Case(results, function, strategy, build) for build in results.build_names]
    rows = [
        [Cell("stack growth"), *(case.growth() for case in cases)],
        *([Cell(f"on a stack of {wording.size(stack)}"), *(case.threshold(stack) for case in cases)]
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


def outside_table(results: Results, function: Function) -> Table:
    runs = results.select("hyperfine", function.name, build=results.main_build, status="ok")
    n = runs[-1]["n"] if runs else 0
    inside = results.by_strategy("time", function, n=n, status="ok")
    rows = [[Cell(name), Cell(wording.duration(inside[name]["median_ns"])),
             Cell(wording.duration(r["median_ns"])),
             Cell(" to ".join(wording.duration(r[end]) for end in ("min_ns", "max_ns")))]
            for name, r in results.by_strategy("hyperfine", function, n=n, status="ok").items()
            if name in inside]
    start_up = [f" Start-up alone takes {wording.duration(r['median_ns'])}." for r in runs
                if not r["n"]]
    return Table(f"From outside, by hyperfine: n = {n:,} at {results.main_build}",
                 ["strategy", "a repeated call", "the whole process", "its range"], rows,
                 "A whole process also touches its memory for the first time, and checks and "
                 "prints the value." + "".join(start_up))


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
    rows = [[case.name(), *(jump_or_call(replace(case, build=build))
                            for build in results.build_names)]
            for case in cases_of(results, function)]
    rows.sort(key=lambda row: sum(cell.tone == "grows" for cell in row))
    return Table("Which tail calls become jumps", ["form", *results.build_names], rows,
                 "A jump keeps the stack constant. A call costs that many bytes of stack a level.")


def failures(results: Results) -> Table:
    """Each case that was wrong or crashed, once."""
    found = {(r["function"], r["strategy"], r["build"]): r for r in reversed(results.records)
             if r["status"] in FAULTS}
    return Table("Wrong values and crashes", ["case", "status", "cause"],
                 [[Cell(case[0] if record["kind"] == "program" else " ".join(case)),
                   Cell(wording.fault(record), "bad"),
                   Cell(record.get("cause", ""))] for case, record in sorted(found.items())])
