"""The table that sets a built-in function beside the same function in other languages."""

from typing import Optional

from . import wording
from .results import Record, Results
from .table import Cell, Table, table_of_columns, tone_of

NOTE = ("† The runtime's limit, not the stack's. Only C on GMP calls a library to add; the others "
        "use their own integers. Each runs on its default settings. Where a JIT compiler makes the "
        "boundary vary, the figure is the smallest n that was seen to overflow.")


def threshold_cell(record: Optional[Record]) -> Cell:
    return Cell(wording.threshold(record, runtime_mark=" †"), tone_of(record))


def own_forms_cell(records: list[Record]) -> Cell:
    texts = [f"{record['strategy']} {threshold_cell(record).text}" for record in records]
    return Cell("; ".join(texts) or wording.NOT_MEASURED,
                tone_of(records[0]) if len(records) == 1 else "aside")


def language_table(results: Results) -> Table:
    """Each row is a language, with C first, and each column is a strategy."""
    # All the other languages implement one function, and are measured on one size of stack.
    first = results.language_records[0]
    function, stack = results.function_named(first["function"]), first["stack_limit_bytes"]
    in_c = results.select("threshold", function.name, build=results.main_build,
                          stack_limit_bytes=stack)
    records = {(record["strategy"], record["build"]): record
               for record in results.language_records + in_c}
    labels = {results.main_build: f"C on GMP, {results.main_build}"} if function.strategies else {}
    labels.update({language["name"]: language["name"] for language in results.languages})

    translated = [record["strategy"] for record in results.language_records]
    in_order = [strategy.name for strategy in function.strategies] + translated
    strategies = [name for name in dict.fromkeys(in_order) if name in translated]
    # Among many languages, a form that only one of them has would leave a column almost empty.
    rare = [name for name in strategies
            if len(labels) > 2 and len([b for b in labels if (name, b) in records]) == 1]

    columns = {"language": [Cell(label) for label in labels.values()]}
    for name in strategies:
        if name not in rare:
            columns[name] = [threshold_cell(records.get((name, build))) for build in labels]
    columns["its own form"] = [
        own_forms_cell([records[name, build] for name in rare if (name, build) in records])
        for build in labels]
    return table_of_columns(f"How deep {function.name} goes in other languages, with a ulimit -s "
                            f"of {wording.size(stack)}", columns, NOTE)
