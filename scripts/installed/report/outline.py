"""The sections of a report, in order.

A report on the built-in functions opens with the results. Then come the core functions, the
tutorial, and the other functions. A report on a user's own code opens with its verdicts.
"""

from collections.abc import Iterator
from dataclasses import replace

from . import wording
from .findings import findings
from .function_tables import main_table
from .outside_table import LEAST_WORK_PER_START_UP, outside_table
from .results import Function, Record, Results
from .section import FigureKey, Section
from .tutorial import tutorial_for
from .verdict_tables import cycle_table
from .verdicts import failed_expectations, functions_worst_first, verdicts, what_was_run

INTRODUCTION = ("A recursive function takes stack for every call that is still open, and a stack "
                "is small. This report compares ways to write the same function: how long each "
                "takes, how much stack it needs, and the first n at which it overflows.")


def title_for(results: Results) -> str:
    if not results.own_code:
        return "Recursion strategies compared"
    names = [function.name for function in functions_worst_first(results)]
    if len(names) > 3:
        names = [*names[:2], f"{len(names) - 2} more"]
    return f"How deep can {wording.listed(names)} go?"


def values_of(results: Results, functions: list[Function]) -> list[Record]:
    return [record for function in functions for record in results.select("value", function.name)
            if "value" in record]


def function_section(results: Results, function: Function) -> Section:
    return Section(f"function-{results.place_of(function)}", function.name, function.summary,
                   figures=[FigureKey(kind, function.name) for kind in ("time", "stack", "depth")],
                   values=[] if function.core else values_of(results, [function]),
                   tables=[main_table(results, function)],
                   strategies_of=None if results.of_programs else function)


def outside_section(results: Results) -> Iterator[Section]:
    table = outside_table(results)
    if table.rows:
        yield Section("outside", "The same work, timed from outside",
                      "As a check on recbench's own timer, hyperfine times a whole process that "
                      "makes one call. The n and the stack are chosen so that the work takes at "
                      f"least {LEAST_WORK_PER_START_UP} times as long as starting the process.",
                      tables=[table])


def built_in_outline(results: Results) -> Iterator[Section]:
    core = results.core_functions()
    yield from failed_expectations(results)
    if core:
        yield Section("results", "The results", INTRODUCTION, figures=[FigureKey("overview")],
                      findings=findings(results), values=values_of(results, core))
    # With no core function, the others are all that there is to lead with.
    for function in core or results.functions:
        yield function_section(results, function)
    yield from outside_section(results)
    yield Section("tutorial", "A tutorial", "Every answer here is computed from the measurements.",
                  parts=tutorial_for(results))
    others = [replace(function_section(results, function), is_folded=True)
              for function in results.functions if not function.core]
    if core and others:
        yield Section("others", "The other functions", parts=others)


def own_code_outline(results: Results) -> Iterator[Section]:
    yield from verdicts(results)
    for function in functions_worst_first(results):
        section = replace(function_section(results, function),
                          heading=f"How does {function.name} grow, and what does it cost?")
        if not results.select("threshold", function.name):
            section = replace(section, facts=what_was_run(results, function, []))
        cycles = [cycle_table(record) for record in results.select("stack", function.name)
                  if record.get("cycle")]
        has_figures = bool(section.tables[0].rows)  # function_section gives just the main table
        if has_figures:
            yield replace(section, tables=section.tables + cycles)
    yield from outside_section(results)


def outline_of(results: Results) -> list[Section]:
    return list(own_code_outline(results) if results.own_code else built_in_outline(results))
