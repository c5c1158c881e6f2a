"""The tutorial's last question: which strategy to choose."""

from collections.abc import Iterator
from typing import Optional

from . import wording
from .case_cells import Case, cases_of
from .function_tables import deep_ratio_columns
from .results import Function, Results
from .section import Section
from .table import Cell, Table, table_of_columns
from .tutorial_on_stack import builds_to_time

# A frame on the heap takes at least an int. The numbers themselves take far less per level.
SMALLEST_FRAME_BYTES = 4


def growth_of(case: Case) -> Optional[str]:
    record = case.record("growth", status="ok")
    return record["growth"] if record else None


def peak_heap_of(case: Case) -> Optional[int]:
    """At the function's typical n; or None if the case did not finish that n."""
    record = case.record("stack", n=case.function.typical_n, status="ok")
    return record.get("peak_heap_bytes", 0) if record else None


def is_constant_here(case: Case) -> bool:
    """Whether its stack is constant in its own build. A strategy that is too slow to finish the
    typical n is of no use, and so does not count."""
    return growth_of(case) == "constant" and peak_heap_of(case) is not None


def is_always_constant(case: Case) -> bool:
    """Whether its stack is also constant in every other build in which it was measured. The results
    may lack an unoptimised build, so the strategy must not declare that it needs the optimiser."""
    if not is_constant_here(case) or case.strategy.declared_growth == "constant-if-optimised":
        return False
    return all(growth_of(case.in_build(build)) in ("constant", None)
               for build in case.results.build_names)


def keeps_frames_on_heap(case: Case) -> bool:
    """The heap also holds the big integers. The reference strategy has those too, so only what the
    case takes beyond it can be frames."""
    references = [other.in_build(case.build) for other in cases_of(case.results, case.function)
                  if other.strategy.name == case.function.baseline]
    numbers_bytes = sum(peak_heap_of(reference) or 0 for reference in references)
    other_bytes = (peak_heap_of(case) or 0) - numbers_bytes
    return other_bytes >= SMALLEST_FRAME_BYTES * case.function.typical_n


def cases_of_other_compilers(results: Results, function: Function) -> list[Case]:
    """Each strategy that the main build cannot compile, in an optimised build that can."""
    builds = builds_to_time(results, function, results.build_names)
    cases = []
    for case in cases_of(results, function):
        available = [build for build in builds if build not in case.strategy.unavailable]
        if available and results.main_build not in available:
            cases.append(case.in_build(available[0]))
    return cases


NOTHING_LEFT = "Nothing is left to do after the call"
NEEDS_ITS_COMPILER = "Nothing is left to do after the call, and your compiler supports it"
WORK_LEFT = "Work is left after the call, and input sets the depth"
MAY_REFUSE = "Deep input may be refused"
NEEDS_THE_OPTIMISER = "You control the compiler's flags, and CI checks the growth"
NEEDS_IN_ORDER = [NOTHING_LEFT, NEEDS_ITS_COMPILER, WORK_LEFT, MAY_REFUSE, NEEDS_THE_OPTIMISER]


def need_met_by(case: Case) -> Optional[str]:
    """When to choose this strategy; or None if the results give no reason to."""
    if is_always_constant(case):
        if keeps_frames_on_heap(case):
            return WORK_LEFT
        return NEEDS_ITS_COMPILER if case.strategy.unavailable else NOTHING_LEFT
    threshold = case.threshold_record(case.results.largest_stack(case.function))
    if threshold and threshold["verdict"] == "refuses":
        return MAY_REFUSE
    return NEEDS_THE_OPTIMISER if is_constant_here(case) else None


def name_with_build(case: Case) -> Cell:
    """The build is named only if it is not the main one."""
    name = case.name()
    if case.build == case.results.main_build:
        return name
    return Cell(f"{name.text} at {case.build}", link=name.link)


def advice_table(results: Results, function: Function) -> Table:
    """Among the strategies that meet one need, the fastest comes first."""
    by_name = {case.strategy.name: case for case in cases_of(results, function)}
    fastest_first = [by_name[name] for name in results.ratios(function)]
    candidates = fastest_first + cases_of_other_compilers(results, function)
    advised = [(need, case) for need in NEEDS_IN_ORDER for case in candidates
               if need_met_by(case) == need]
    cases = [case for _, case in advised]
    if not cases:
        return Table("", [], [])
    columns = {
        "strategy": [name_with_build(case) for case in cases],
        "choose it if": [Cell(need) for need, _ in advised],
        f"repeated call, n = {wording.short_count(function.typical_n)}":
            [case.ratio() for case in cases],
        **deep_ratio_columns(cases),
    }
    keepers = function.strategies_that_keep_memory(case.strategy.name for case in cases)
    notes = [f"Times are multiples of {function.baseline}'s in the same build, on {results.cpu}.",
             *wording.kept_memory(keepers)]
    return table_of_columns(f"When to choose each strategy, with its time at {results.main_build}",
                            columns, " ".join(notes))


def choice(results: Results, function: Function) -> Iterator[Section]:
    constant = [case.strategy.name for case in cases_of(results, function)
                if is_always_constant(case)]
    if constant:
        said = ("Where input sets the depth, choose one whose stack is constant in every build "
                f"measured, and does not count on the optimiser: {wording.listed(constant)}.")
    else:
        said = (f"No strategy at {results.main_build} was seen to keep a constant stack without "
                "the optimiser's help.")
    for case in filter(is_always_constant, cases_of_other_compilers(results, function)):
        builds = [build for build in results.build_names if growth_of(case.in_build(build))]
        said += (f" {case.strategy.name} needs a compiler that supports it. Its stack was constant "
                 f"at {wording.listed(builds)}.")
    yield Section("choice", "Which strategy should I choose?", said,
                  tables=[advice_table(results, function)])
