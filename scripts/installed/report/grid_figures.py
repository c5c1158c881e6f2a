"""Tables drawn as figures: the answer, and the matrix of tail calls."""

from typing import Optional

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from . import wording
from .answer import Case, Cell, Table, answer_for, tone_of
from .canvas import MUTED, TONES, WIDTH, Drawing, clipped, marks_for, new_figure
from .results import Function, Results

CHARACTERS_ACROSS_AT_10_POINTS = 12.2 * WIDTH


def draw_table(results: Results, title: str, table: Table, marked: bool) -> Figure:
    figure = new_figure(title, 1.25 + 0.33 * (len(table.rows) + 1), table.note)
    axes = figure.add_subplot()
    axes.set_axis_off()
    lines = [[Cell(heading) for heading in table.headings], *table.rows]
    lines = [[Cell(clipped(cell.text, 40), cell.tone) for cell in line] for line in lines]
    widths = [max(len(cell.text) for cell in column) + 3 for column in zip(*lines)]
    font_size = min(11, 10 * CHARACTERS_ACROSS_AT_10_POINTS / (sum(widths) + 2))
    axes.set_xlim(-2 * marked, sum(widths))
    axes.set_ylim(len(lines) - 0.5, -0.5)
    marks = marks_for(results)
    for y, line in enumerate(lines):
        for column, cell in enumerate(line):
            x = sum(widths[:column])
            axes.add_patch(Rectangle((x, y - 0.5), widths[column], 1, facecolor=TONES[cell.tone],
                                     edgecolor="white", linewidth=2))
            axes.text(x + 0.8, y, cell.text, va="center", fontsize=font_size, in_layout=False,
                      fontstyle="italic" if cell.tone == "aside" else "normal",
                      color=MUTED if y == 0 or cell.tone == "aside" else None)
        if y and marked:
            axes.plot(-0.8, y, **marks[table.rows[y - 1][0].text].style())
    axes.axhline(0.5, color=MUTED, linewidth=0.8)
    return figure


def answer_finding(results: Results) -> str:
    function, build = results.headline, results.main_build
    growth = {(r["strategy"], r["build"]): r.get("growth")
              for r in results.select("growth", function.name)}
    names = [strategy.name for strategy in function.strategies]
    linear = [name for name in names if growth.get((name, build)) == "linear"]
    flat = [name for name in names if growth.get((name, build)) == "constant"]
    fragile = [name for name in flat
               if any(growth.get((name, other)) == "linear" for other in results.build_names)]
    sturdy = [name for name in flat
              if all(growth.get((name, other)) == "constant" for other in results.build_names)]
    groups = [(f"The stack grows with n at {build}", linear),
              (f"It is constant at {build}, but linear in another build", fragile),
              ("It is constant in every build measured", sturdy)]
    return " ".join(f"{claim}: {wording.listed(group)}." for claim, group in groups if group)


def answer_figure(results: Results) -> Drawing:
    table = answer_for(results, results.headline)
    title = f"Cost and depth by strategy: {table.title}"
    return Drawing(draw_table(results, title, table, marked=True), title, answer_finding(results))


def jump_or_call(case: Case) -> Cell:
    record = case.record("growth")
    if record is None or wording.failure(record):
        return Cell("unavailable", "aside") if record is None else case.growth()
    if record.get("growth") == "constant":
        return Cell("jump", tone_of(record))
    if record["growth"] != "linear":
        return case.growth()
    return Cell(f"call, {wording.rounded(record['bytes_per_level'])} B", tone_of(record))


def tail_call_figure(results: Results, function: Function) -> Optional[Drawing]:
    if not results.select("growth", function.name):
        return None
    rows = [[Cell(strategy.name),
             *(jump_or_call(Case(results, function, strategy, build))
               for build in results.build_names)] for strategy in function.strategies]

    def builds_with(row: list[Cell], word: str) -> int:
        return sum(cell.text.startswith(word) for cell in row[1:])

    def forms(jumps: bool, calls: bool) -> list[str]:
        return [row[0].text for row in rows
                if (builds_with(row, "jump") > 0, builds_with(row, "call") > 0) == (jumps, calls)]

    rows.sort(key=lambda row: builds_with(row, "call"))
    groups = [("Never a call", forms(jumps=True, calls=False)),
              ("A jump only in some builds", forms(jumps=True, calls=True)),
              ("A call in every build", forms(jumps=False, calls=True))]
    title = f"Which tail calls become jumps: {function.name}, by form and build"
    table = Table(title, ["form", *results.build_names], rows,
                  "A jump keeps the stack constant. A call costs that many bytes of stack a level.")
    finding = " ".join(f"{claim}: {wording.listed(group)}." for claim, group in groups if group)
    return Drawing(draw_table(results, title, table, marked=False), title, finding)
