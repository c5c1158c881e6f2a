"""What `make bench` and `recbench-report` print when they have drawn a report."""

import textwrap
from pathlib import Path

from . import wording
from .case_cells import cases_of
from .function_tables import checking_notes, program_table, threshold_places, time_notes, title_of
from .language_table import language_table
from .results import Function, Results
from .table import Cell, Table, table_of_columns
from .verdicts import failed_expectations, verdicts

TERMINAL_WIDTH = 100


def summary_table(results: Results, function: Function) -> Table:
    """The strategies that the plots show, in few enough columns for a terminal."""
    shown = function.plotted_strategies()
    cases = [case for case in cases_of(results, function)
             if case.strategy.name in shown or results.own_code or results.is_narrowed("strategy")]
    columns = {
        "strategy": [case.name() for case in cases],
        "time": [case.figure("time", "median_ns") for case in cases],
        "ratio": [case.ratio() for case in cases],
        "peak stack": [case.figure("stack", "peak_stack_bytes") for case in cases],
    }
    if not function.core:
        columns["stack growth"] = [case.growth() for case in cases]
    for heading, (stack, build) in threshold_places(results, function).items():
        records = [case.in_build(build).threshold_record(stack) for case in cases]
        columns[heading] = [
            Cell(wording.short_threshold(record).replace("no overflow", "none"))
            for record in records]
    notes = time_notes(results, function, cases) + checking_notes(function)
    return table_of_columns(title_of(results, function), columns, " ".join(notes))


def explanation_of_columns(results: Results, functions: list[Function]) -> str:
    sentences = []
    if any(results.threshold_stacks(function) for function in functions):
        sentences.append("The last columns give the first n that overflows a stack of that size, "
                         "and ~ marks an estimate.")
    references = [function.baseline for function in functions if results.ratios(function)]
    if references:
        sentences.append(f"A ratio is to the time of {' or '.join(dict.fromkeys(references))}.")
    return " ".join(sentences)


def print_wrapped(text: str) -> None:
    print(textwrap.fill(wording.printable(text), TERMINAL_WIDTH, break_on_hyphens=False,
                        break_long_words=False), end="\n\n")


def print_table(table: Table) -> None:
    print(table.as_text(), end="\n\n")
    if table.note:
        print_wrapped(table.note)


def print_summary(results: Results, folder: Path) -> None:
    for section in verdicts(results) if results.own_code else failed_expectations(results):
        print(wording.printable(f"{section.heading} {section.text}".strip()))
        for finding in section.findings:
            print(wording.printable(f"  {finding}"))
        print()
    functions = results.core_functions() or [results.tutorial_function]
    for function in functions:
        table = (program_table if results.of_programs else summary_table)(results, function)
        if table.rows:
            print_table(table)
    explanation = explanation_of_columns(results, functions)
    if explanation and not results.of_programs:
        print_wrapped(explanation)
    if results.language_records:
        print_table(language_table(results))
    if len(results.functions) > len(functions) and not results.of_programs:
        print("The report also has the other functions.\n")
    if "cpu" in results.context:
        print(f"CPU:    {wording.printable(results.cpu)}")
    print(f"Report: {folder / 'report.html'}")
    if any((folder / "figures").glob("*")):
        print(f"Plots:  {folder / 'figures'}")
