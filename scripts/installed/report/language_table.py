"""The table that sets a function of the textbook beside the same in other languages."""

from . import wording
from .answer import Cell, Table, tone_of
from .results import Results


def language_table(results: Results) -> Table:
    """A row a language and a column a strategy, after the same function in C."""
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
    builds = {**({results.main_build: f"C on GMP, {results.main_build}"} if in_c else {}),
              **{build["name"]: build["name"] for build in results.languages}}
    # A form that only one language has would leave a column all but empty.
    common = [s for s in strategies if sum((s, build) in found for build in builds) > 1
              or len(builds) < 3]

    def cell(strategy: str, build: str, label: str = "") -> Cell:
        record = found.get((strategy, build))
        return Cell(label + wording.threshold(record, runtime_mark=" †"), tone_of(record))

    def own_form(build: str) -> Cell:
        cells = [cell(s, build, f"{s} ") for s in strategies
                 if s not in common and (s, build) in found]
        return Cell("; ".join(each.text for each in cells) or wording.NOT_MEASURED,
                    cells[0].tone if len(cells) == 1 else "aside")

    has_own = len(common) < len(strategies)
    return Table(f"How deep {function} goes in other languages, with a ulimit -s of "
                 f"{wording.size(stack)}", ["language", *common, *["its own form"] * has_own],
                 [[Cell(label), *(cell(s, build) for s in common), *[own_form(build)] * has_own]
                  for build, label in builds.items()],
                 "† The runtime's limit, not the stack's. Only C on GMP calls a library to add; "
                 "the others use their own integers. Each runs on its default settings. Where a "
                 "JIT compiler makes the boundary vary, the figure is the smallest n that was seen "
                 "to overflow.")
